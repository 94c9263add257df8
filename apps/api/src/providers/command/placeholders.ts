import { Failure } from '../../failure.ts';

/** `{name}`, or `{name=fallback}` for a setting that a node may leave out. */
const PLACEHOLDER = /\{([a-zA-Z]+)(?:=([^{}]*))?\}/g;

const KNOWN = {
  text: ['input', 'output', 'model', 'attachment', 'schema', 'temperature', 'topP', 'maxTokens', 'seed'],
  speech: ['input', 'output', 'model', 'voice', 'format', 'speed'],
  transcript: ['input', 'output', 'model', 'language'],
};

/** Cannot be taken for an option, a path, a URL or a second argument. */
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.:+-]{0,127}$/u;

const namesIn = (command: string[]): string[] =>
  command.flatMap((argument) => [...argument.matchAll(PLACEHOLDER)].map(([, name = '']) => name));

export const usesPlaceholder = (command: string[], name: string): boolean => namesIn(command).includes(name);

/** One message for each placeholder that cannot be filled. */
export function unknownPlaceholders(command: string[], capability: keyof typeof KNOWN): string[] {
  const known = KNOWN[capability];
  const choices = known.map((name) => `{${name}}`).join(', ');
  const messages = namesIn(command)
    .filter((name) => !known.includes(name))
    .map((name) => `{${name}} is not a placeholder of a ${capability} command. Use one of ${choices}.`);
  if (namesIn(command.slice(0, 1)).length > 0) messages.push('The name of the program cannot hold a placeholder.');
  return messages;
}

export interface PlaceholderValues {
  /** Chosen by Weir or by the config file, so put in as they are. */
  trusted: Record<string, string | undefined>;
  /** From a workflow, so only plain names and numbers pass. */
  settings: Record<string, string | number | undefined>;
}

export function fillPlaceholders(command: string[], { trusted, settings }: PlaceholderValues): string[] {
  const fill = (_: string, name: string, fallback: string | undefined): string => {
    const setting = settings[name]?.toString();
    if (setting !== undefined && !PLAIN_NAME.test(setting)) {
      throw new Failure(
        'PROVIDER_REJECTED',
        `${JSON.stringify(setting)} cannot be given to a program as its ${name}. ` +
          'Start with a letter or a digit, and use only those and _ . : + -',
      );
    }
    const value = trusted[name] ?? setting ?? fallback;
    if (value !== undefined) return value;
    throw new Failure(
      'PROVIDER_REJECTED',
      `The command needs {${name}}. Set it on the node, or write {${name}=VALUE} in the config file.`,
    );
  };
  return command.map((argument) => argument.replace(PLACEHOLDER, fill));
}
