import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ExitCode } from './exit.ts';

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };

/** For an option that may be repeated. */
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function serverUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new InvalidArgumentError('Give an address such as http://127.0.0.1:4680.');
}

export const withData = (command: Command): Command =>
  command.option('--data <dir>', 'where workflows, runs and files are kept', '.weir');

/** The options that `openWeir` takes. */
export const withFolder = (command: Command): Command =>
  withData(command).option('--config <file>', 'a JSON file of connections and default models');

/** The options that `withClient` takes. */
export const withTarget = (command: Command): Command =>
  withFolder(command).addOption(
    new Option('--server <url>', 'work on a running server, with the key in WEIR_API_KEY')
      .argParser(serverUrl)
      .conflicts(['data', 'config']),
  );

/** The options of a command that ends by reporting a run. */
export const withResults = (command: Command): Command =>
  withTarget(command)
    .option('--json', 'print the whole run as JSON')
    .option('--out <dir>', 'where to save file outputs (default: weir-output/RUN_ID)');

export const withInputs = (command: Command): Command =>
  command.option('-i, --input <name=value>', 'an input; NAME=@PATH for a file; repeat a name for a list', collect);

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** Takes the command's arguments, and then its options. */
type Action = (...args: never[]) => Promise<ExitCode> | Promise<void>;

/** Each command loads its own code, so that a quick one does not pay for the server's. */
export const lazily =
  <Name extends string>(load: () => Promise<Record<NoInfer<Name>, Action>>, name: Name) =>
  async (...args: unknown[]): Promise<void> => {
    process.exitCode = (await (await load())[name](...(args as never[]))) ?? 0;
  };
