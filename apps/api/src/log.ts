import { pino } from 'pino';
import { z } from 'zod';
import { readableLine } from './operations/readable-line.ts';
import { SetupError } from './refusal.ts';

/** Beyond this, lines that nobody reads are dropped: a stuck log must not stop the server or fill its memory. */
const MAX_UNREAD_BYTES = 8 * 1024 * 1024;

const { stderr } = process;

function choice<const Value extends string>(name: string, values: Value[], fallback: NoInfer<Value>): Value {
  const { data } = z.enum(values).safeParse(process.env[name]?.toLowerCase() || fallback);
  if (!data) throw new SetupError(`${name}: Use one of ${values.join(', ')}.`);
  return data;
}

const level = choice('WEIR_LOG_LEVEL', ['debug', 'info', 'warn', 'error', 'silent'], stderr.isTTY ? 'warn' : 'info');
const format = choice('WEIR_LOG_FORMAT', ['json', 'text'], stderr.isTTY ? 'text' : 'json');

/** On stderr, so that stdout carries only results: JSON lines for a collector, and short text for a person. */
export const log = pino(
  { level, base: undefined, formatters: { level: (name) => ({ level: name }) } },
  {
    write(line) {
      if (stderr.writableLength < MAX_UNREAD_BYTES) stderr.write(format === 'text' ? readableLine(line) : line);
    },
  },
);
