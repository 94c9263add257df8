import { causeOf } from '@weir/core';

/** Shortens a user's or a model's text to a length that suits a message. */
export const clip = (text: string, length = 500): string => (text.length > length ? `${text.slice(0, length)}…` : text);

export const messageOf = (error: unknown): string => clip(causeOf(error));
