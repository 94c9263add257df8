import { pino } from 'pino';

/** JSON lines on stderr, so that stdout carries only results. */
export const log = pino({ level: process.env.WEIR_LOG_LEVEL ?? 'info', base: undefined }, pino.destination(2));
