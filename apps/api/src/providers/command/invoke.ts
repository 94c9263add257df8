import { constants, copyFile, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Call, InputFile } from '../capabilities.ts';
import { type CommandConnection, secretsOf } from '../connection.ts';
import { describeFile } from '../evidence.ts';
import { refusal } from '../failures.ts';
import { extensionOf } from '../input-file.ts';
import { redactor } from '../redact.ts';
import { fillPlaceholders, type PlaceholderValues, usesPlaceholder } from './placeholders.ts';
import { environmentWith, MAX_OUTPUT_BYTES, runProgram, tooMuchOutput } from './run-program.ts';

export interface Invocation {
  model: string;
  /** Users' content. It reaches the program as a file or on standard input, never as an argument. */
  input: string | InputFile;
  /** More content, by placeholder. */
  files?: Record<string, string | InputFile | undefined>;
  settings: PlaceholderValues['settings'];
  outputExtension: string;
  onStdout?: (chunk: Buffer) => void;
}

/** A path with a folder in it is taken from where Weir was started, not from the call's empty folder. */
export function programOf({ command: [program = ''], cwd = '' }: CommandConnection): string {
  return /[\\/]/.test(program) ? resolve(cwd, program) : program;
}

/** A file is copied, so that the program cannot change the stored one. */
async function place(folder: string, name: string, content: string | InputFile): Promise<string> {
  const path = join(folder, `${name}.${typeof content === 'string' ? 'txt' : extensionOf(content)}`);
  if (typeof content === 'string') await writeFile(path, content);
  else await copyFile(content.path, path, constants.COPYFILE_FICLONE);
  return path;
}

async function readOutput(path: string, program: string): Promise<Buffer> {
  const file = await stat(path).catch(() => undefined);
  if (!file) throw refusal(`"${program}" ended without writing {output}. Check the connection's command.`);
  if (file.size > MAX_OUTPUT_BYTES) throw tooMuchOutput(program);
  return readFile(path);
}

/** Runs the connection's command in a folder of its own, and gives `{output}`, or else its standard output. */
export async function invoke(connection: CommandConnection, invocation: Invocation, call: Call): Promise<Buffer> {
  const { command, models } = connection;
  const { model, input } = invocation;
  if (models && !models.includes(model)) {
    throw refusal(`This connection has no model "${model}". Choose one of ${models.join(', ')}.`);
  }
  const program = programOf(connection);
  const folder = await mkdtemp(join(tmpdir(), 'weir-command-'));
  try {
    const output = join(folder, `output.${invocation.outputExtension}`);
    const trusted: PlaceholderValues['trusted'] = { output, model: models && model };
    for (const [name, content] of Object.entries({ input, ...invocation.files })) {
      if (content !== undefined) trusted[name] = await place(folder, name, content);
    }
    const settings = { ...invocation.settings, model: models ? undefined : model };
    const writesFile = usesPlaceholder(command, 'output');
    const stdout = await runProgram(
      {
        argv: [program, ...fillPlaceholders(command.slice(1), { trusted, settings })],
        cwd: connection.cwd ?? folder,
        env: environmentWith(connection.env),
        stdinPath: usesPlaceholder(command, 'input') ? undefined : trusted.input,
        shownInput: typeof input === 'string' ? input : describeFile(input.size, input.mime),
        redact: redactor(secretsOf(connection)),
        onStdout: writesFile ? undefined : invocation.onStdout,
      },
      call,
    );
    return writesFile ? await readOutput(output, program) : stdout;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
