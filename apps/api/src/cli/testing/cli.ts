import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { isInstalled } from '../../testing/programs.ts';
import { TEST_API_KEY, weirBin } from '../../testing/weir-process.ts';

/** Node cannot open a pseudo-terminal by itself. */
const IN_TERMINAL = [
  'python3',
  '-c',
  'import os,pty,sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))',
];
export const hasTerminal = process.platform !== 'win32' && isInstalled('python3');

/** One command at work. At a terminal, all that it shows arrives as `stdout`. */
export class Invocation {
  stdout = '';
  stderr = '';
  child: ChildProcessWithoutNullStreams;
  ended: Promise<{ code: number; stdout: string; stderr: string }>;

  constructor([program = '', ...args]: string[], cwd: string, env: object) {
    this.child = spawn(program, args, {
      cwd,
      env: { ...process.env, WEIR_API_KEY: TEST_API_KEY, TERM: 'xterm', ...env },
    });
    for (const name of ['stdout', 'stderr'] as const) {
      this.child[name].setEncoding('utf8').on('data', (text) => {
        this[name] += text;
      });
    }
    this.ended = once(this.child, 'close').then(([code]) => ({ code, stdout: this.stdout, stderr: this.stderr }));
    onTestFinished(() => void this.child.kill('SIGKILL'));
  }

  shows = (text: string) => expect.poll(() => this.stdout + this.stderr).toContain(text);
}

export const runIdIn = (text: string) => /[Rr]un ([\da-f-]{36})/.exec(text)?.[1] ?? '';

/** An empty folder to type commands in, for one test. `flags` go after each command's own. */
export async function openFolder(flags: string[] = [], env = {}) {
  const dir = await mkdtemp(join(tmpdir(), 'weir-cli-'));
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 3 }));
  const start = (...args: string[]) => new Invocation([process.execPath, weirBin(), ...args, ...flags], dir, env);
  return {
    dir,
    start,
    weir: (...args: string[]) => start(...args).ended,
    atTerminal: (...args: string[]) =>
      new Invocation([...IN_TERMINAL, process.execPath, weirBin(), ...args, ...flags], dir, env),
    /** Gives the name back. */
    async write(name: string, content: string | Uint8Array | object) {
      const isRaw = typeof content === 'string' || content instanceof Uint8Array;
      await writeFile(join(dir, name), isRaw ? content : JSON.stringify(content, null, 2));
      return name;
    },
  };
}
