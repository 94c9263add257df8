import {
  InvalidResponseDataError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3FilePart,
  type LanguageModelV3FinishReason,
  type LanguageModelV3Prompt,
  type LanguageModelV3TextPart,
  type LanguageModelV3Usage,
  type SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { LRUCache } from 'lru-cache';
import { Failure } from '../../failure.ts';
import type { Call, InputFile, TextCapability, TextRequest, TextResult, Usage } from '../capabilities.ts';
import { outage } from '../failures.ts';
import { HttpFailure } from '../http/classify.ts';
import type { HttpClient } from '../http/client.ts';
import { base64Of, isText, textOf } from '../input-file.ts';
import { instructionsOf } from '../instructions.ts';
import { type SdkSettings, withSdk } from './bridge.ts';

/** What some compatible servers say in place of `stop`. */
const NATURAL_ENDS = ['eos', 'eos_token', 'end_turn', 'stop_sequence'];

const ABOUT_THE_SCHEMA = /response.?format|schema|grammar|structured.output/i;

async function partOf(file: InputFile): Promise<LanguageModelV3TextPart | LanguageModelV3FilePart> {
  if (isText(file)) return { type: 'text', text: await textOf(file) };
  return { type: 'file', data: await base64Of(file), mediaType: file.mime, filename: file.name };
}

async function promptOf(request: TextRequest): Promise<LanguageModelV3Prompt> {
  const attached = request.attachment ? [await partOf(request.attachment)] : [];
  const turns: LanguageModelV3Prompt = request.messages.map(({ role, text }, index) => ({
    role,
    content: [...(index === 0 ? attached : []), { type: 'text', text }],
  }));
  const instructions = instructionsOf(request);
  return instructions ? [{ role: 'system', content: instructions }, ...turns] : turns;
}

const usageOf = ({ inputTokens, outputTokens }: LanguageModelV3Usage): Usage => ({
  inputTokens: inputTokens.total,
  cachedInputTokens: inputTokens.cacheRead || undefined,
  outputTokens: outputTokens.total,
});

const unfinished = (reason?: string): Failure =>
  outage(
    `The reply stopped before the model had finished (${reason ? `reason "${reason}"` : 'no reason was given'}). ` +
      'Try again, or check the server.',
  );

function finishOf({ unified, raw }: LanguageModelV3FinishReason): TextResult['finish'] {
  if (unified === 'length') return 'length';
  if (unified === 'content-filter') return 'filtered';
  if (unified === 'stop' || unified === 'tool-calls' || NATURAL_ENDS.includes(raw ?? '')) return 'stop';
  throw unfinished(raw?.match(/^\w{1,32}$/)?.[0]);
}

async function generate(model: LanguageModelV3, options: LanguageModelV3CallOptions): Promise<TextResult> {
  const { content, finishReason, usage } = await model.doGenerate(options);
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  // A JSON reply that parses was not cut, so here a missing reason does no harm.
  const isUnstated = finishReason.unified === 'other' && !finishReason.raw;
  return { text, finish: isUnstated ? 'stop' : finishOf(finishReason), usage: usageOf(usage) };
}

async function stream(
  model: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  onDelta: (delta: string) => void,
): Promise<TextResult> {
  let text = '';
  let end: Omit<TextResult, 'text'> | undefined;
  for await (const part of (await model.doStream(options)).stream) {
    if (part.type === 'error') {
      throw text && InvalidResponseDataError.isInstance(part.error) ? unfinished() : part.error;
    }
    if (part.type === 'finish') end = { finish: finishOf(part.finishReason), usage: usageOf(part.usage) };
    if (part.type === 'text-delta' && part.delta) {
      text += part.delta;
      onDelta(part.delta);
    }
  }
  if (!end) throw unfinished();
  return { text, ...end };
}

/** True only where nothing was generated, so that asking again costs nothing. */
function refusesSchema(error: unknown): boolean {
  if (!(error instanceof HttpFailure)) {
    return error instanceof Failure && error.remedy === 'fatal' && ABOUT_THE_SCHEMA.test(error.message);
  }
  const { status = 0, said = '' } = error.facts;
  return [400, 422, 500, 501].includes(status) && ABOUT_THE_SCHEMA.test(said);
}

export function sdkText(
  http: HttpClient,
  modelOf: (settings: SdkSettings, request: TextRequest) => LanguageModelV3,
  providerOptions?: SharedV3ProviderOptions,
): TextCapability {
  /** Pairs of model and schema for which structured output was refused. There the instructions alone carry it. */
  const refused = new LRUCache<string, true>({ max: 200 });

  async function ask(request: TextRequest, call: Call, schema?: TextRequest['schema']): Promise<TextResult> {
    const options: LanguageModelV3CallOptions = {
      prompt: await promptOf(request),
      temperature: request.temperature,
      topP: request.topP,
      maxOutputTokens: request.maxTokens,
      seed: request.seed,
      responseFormat: schema && { type: 'json', schema },
      providerOptions,
    };
    return withSdk(http, call, (settings) => {
      const model = modelOf(settings, request);
      return request.onDelta ? stream(model, options, request.onDelta) : generate(model, options);
    });
  }

  return {
    async generate(request, call): Promise<TextResult> {
      const pair = request.schema && JSON.stringify([request.model, request.schema]);
      if (!pair || refused.has(pair)) return ask(request, call);
      try {
        return await ask(request, call, request.schema);
      } catch (error) {
        if (!refusesSchema(error)) throw error;
        const result = await ask(request, call);
        refused.set(pair, true);
        return result;
      }
    },
  };
}
