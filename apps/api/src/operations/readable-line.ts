import { inert, oneLine } from '../cli/terminal.ts';

/** A line of the JSON log, for a person: `09:14:03 WARN A run failed. runId=… code=TIMEOUT`. */
export function readableLine(line: string): string {
  const { time, level, msg = '', err, ...fields } = JSON.parse(line);
  const pairs = Object.entries(fields).map(
    ([name, value]) => `${name}=${/^[\w.-]+$/.test(String(value)) ? value : JSON.stringify(value)}`,
  );
  const head = oneLine([new Date(time).toTimeString().slice(0, 8), level.toUpperCase(), msg, ...pairs].join(' '));
  return err ? `${head}\n${inert(String(err.stack ?? err.message))}\n` : `${head}\n`;
}
