import { randomBytes } from 'node:crypto';

/** Too long to guess, so a plain SHA-256 is enough to store it by. */
export const newToken = (): string => randomBytes(32).toString('base64url');
