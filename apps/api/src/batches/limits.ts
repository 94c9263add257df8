export const MAX_ROWS = 1_000_000;
export const MAX_ATTACHMENTS = 5000;
export const MAX_ROWS_AT_ONCE = 500;

/** Enough to keep a connection's 16 calls busy while some rows back off, and few enough that a pause soon shows. */
export const DEFAULT_ROWS_AT_ONCE = 50;
