import { access, constants } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';
import type { Provider, SpeechCapability, TextCapability, TextRequest, TranscriptCapability } from '../capabilities.ts';
import { invoke, programOf } from '../command/invoke.ts';
import { usesPlaceholder } from '../command/placeholders.ts';
import { environmentWith, notRunnable } from '../command/run-program.ts';
import type { CommandConnection } from '../connection.ts';
import { refusal } from '../failures.ts';
import { isText, textOf } from '../input-file.ts';
import { instructionsOf } from '../instructions.ts';

const DEFAULT_MAX_CHARACTERS = 10_000;

const decode = (bytes: Buffer): string => new TextDecoder().decode(bytes);

/** A program takes one text, so the instructions, a text attachment and the turns are written out in order. */
async function promptOf(request: TextRequest, takesAttachment: boolean): Promise<string> {
  const attachment = takesAttachment ? undefined : request.attachment;
  if (attachment && !isText(attachment)) {
    throw refusal(`The command cannot take a file of type ${attachment.mime}. Add {attachment} to its arguments.`);
  }
  const turns = request.messages.map(({ role, text }) => (role === 'user' ? text : `You replied:\n${text}`));
  return [instructionsOf(request), attachment && (await textOf(attachment)), ...turns].filter(Boolean).join('\n\n');
}

const text = (connection: CommandConnection): TextCapability => ({
  async generate(request, call) {
    const { model, attachment, schema, temperature, topP, maxTokens, seed, onDelta } = request;
    const takesAttachment = usesPlaceholder(connection.command, 'attachment');
    const decoder = new TextDecoder();
    let sent = '';
    /** White space at the end waits for more text: the line break that ends a program's output is not part of it. */
    let waiting = '';
    const send = (piece: string): void => {
      const pending = waiting + piece;
      const delta = pending.trimEnd();
      waiting = pending.slice(delta.length);
      sent += delta;
      if (delta) onDelta?.(delta);
    };
    const output = await invoke(
      connection,
      {
        model,
        input: await promptOf(request, takesAttachment),
        files: { attachment: takesAttachment ? attachment : undefined, schema: JSON.stringify(schema ?? {}) },
        settings: { temperature, topP, maxTokens, seed },
        outputExtension: 'txt',
        onStdout: (chunk) => send(decoder.decode(chunk, { stream: true })),
      },
      call,
    );
    send(usesPlaceholder(connection.command, 'output') ? decode(output) : decoder.decode());
    return { text: sent, finish: 'stop', usage: {} };
  },
});

const speech = (connection: CommandConnection): SpeechCapability => ({
  maxCharacters: connection.maxCharacters ?? DEFAULT_MAX_CHARACTERS,
  async speak({ model, text: input, voice, format, speed }, call) {
    const outputExtension = (usesPlaceholder(connection.command, 'format') && format) || 'wav';
    const settings = { voice, speed, format: outputExtension };
    const bytes = await invoke(connection, { model, input, settings, outputExtension }, call);
    return { bytes, usage: { characters: input.length } };
  },
});

const transcript = (connection: CommandConnection): TranscriptCapability => ({
  async transcribe({ model, audio, language }, call) {
    const invocation = { model, input: audio, settings: { language }, outputExtension: 'txt' };
    return { text: decode(await invoke(connection, invocation, call)).trim(), segments: [], usage: {} };
  },
});

/** Looks for the program without running it, which might cost money. */
async function assertInstalled(connection: CommandConnection): Promise<void> {
  const program = programOf(connection);
  const { PATH, Path } = environmentWith(connection.env);
  const names = process.platform === 'win32' ? [program, `${program}.exe`] : [program];
  const places = (PATH ?? Path ?? '').split(delimiter).flatMap((folder) => names.map((name) => resolve(folder, name)));
  await Promise.any(places.map((path) => access(path, constants.X_OK))).catch(() => {
    throw notRunnable(program, 'not found');
  });
}

export function open(connection: CommandConnection): Provider {
  const { capability, models = ['default'] } = connection;
  return {
    [capability]: { text, speech, transcript }[capability](connection),
    async listModels() {
      await assertInstalled(connection);
      return models.map((id) => ({ id, capabilities: [capability] }));
    },
  };
}
