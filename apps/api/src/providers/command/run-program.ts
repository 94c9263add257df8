import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Failure } from '../../failure.ts';
import type { Call, CommandExchange } from '../capabilities.ts';
import { describeMedia, describeText } from '../evidence.ts';
import { outage, refusal } from '../failures.ts';
import type { Redact } from '../redact.ts';
import { endTree, HAS_PROCESS_GROUPS, supervise } from './process-tree.ts';

export const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
const MAX_STDERR_CHARACTERS = 16_000;

/** `EX_TEMPFAIL` of sysexits.h */
const TRY_AGAIN = 75;

/** What a program needs to run at all. Weir's own keys and database URL are in none of these. */
const INHERITED =
  /^(PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|XDG_\w+|(HTTPS?|NO)_PROXY|SYSTEMROOT|PATHEXT|USERPROFILE|(LOCAL)?APPDATA)$/i;

export const environmentWith = (own: Record<string, string> = {}): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
  ...own,
});

export const notRunnable = (program: string, reason: string): Failure =>
  refusal(
    `The program "${program}" cannot be started (${reason}). ` +
      "Install it, or give its full path in the connection's command.",
  );

export const tooMuchOutput = (program: string): Failure =>
  refusal(`"${program}" wrote more than ${MAX_OUTPUT_BYTES / 1024 / 1024} MB. Give it less to do at a time.`);

export interface Launch {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The file to send to standard input. */
  stdinPath?: string;
  /** The input as evidence. */
  shownInput: string;
  redact: Redact;
  onStdout?: (chunk: Buffer) => void;
}

function exitFailure(program: string, { exitCode, signal, stderr }: NonNullable<CommandExchange['response']>): Failure {
  const lastWords = stderr.trim().split('\n').slice(-3).join(' ').slice(-400);
  const how = signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
  const message = `"${program}" ${how}${lastWords && `: ${lastWords}`}. Check the connection's command and the node's input.`;
  return signal || exitCode === TRY_AGAIN ? outage(message) : refusal(message);
}

/** Runs a program to its end, with no shell, and gives its standard output. */
export async function runProgram(launch: Launch, call: Call): Promise<Buffer> {
  call.signal.throwIfAborted();
  const { argv, cwd, env, redact } = launch;
  const [program = '', ...args] = argv;
  const child = spawn(program, args, { cwd, env, detached: HAS_PROCESS_GROUPS, windowsHide: true });
  const { pid } = child;
  const exchange: CommandExchange = {
    kind: 'command',
    request: { argv: argv.map(redact), input: describeText(launch.shownInput, redact) },
    pid,
  };
  call.record(exchange);
  if (pid === undefined) {
    const [error]: NodeJS.ErrnoException[] = await once(child, 'error');
    throw notRunnable(program, error?.code ?? 'unknown');
  }

  let stopping: Promise<void> | undefined;
  const stop = (): void => {
    stopping ??= endTree(pid).then(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    });
  };
  const chunks: Buffer[] = [];
  let size = 0;
  let stderr = '';
  child.stdout.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) stop();
    if (stopping) return;
    chunks.push(chunk);
    launch.onStdout?.(chunk);
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = redact(stderr + text).slice(-MAX_STDERR_CHARACTERS);
  });
  // A program may exit without reading its input. Its exit code says whether that is wrong.
  pipeline(launch.stdinPath ? createReadStream(launch.stdinPath) : [], child.stdin).catch(() => {});
  supervise(child, pid);

  call.signal.addEventListener('abort', stop);
  // `record` may have aborted the call, before there was a listener.
  if (call.signal.aborted) stop();
  const [exitCode, signal] = await once(child, 'close').finally(() => call.signal.removeEventListener('abort', stop));
  await stopping;

  const stdout = Buffer.concat(chunks);
  exchange.response = { exitCode, signal, stdout: describeMedia(stdout, undefined, redact), stderr };
  call.record(exchange);
  call.signal.throwIfAborted();
  if (size > MAX_OUTPUT_BYTES) throw tooMuchOutput(program);
  if (exitCode !== 0) throw exitFailure(program, exchange.response);
  return stdout;
}
