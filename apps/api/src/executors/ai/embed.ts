import type { EmbeddingValue } from '@weir/core';
import { Failure, rejection } from '../../failure.ts';
import { chunkText } from '../../providers/split-text.ts';
import type { Attempt, Executor } from '../attempt.ts';
import { callInline } from './inline-call.ts';
import { inParts } from './parts.ts';
import { partOf, targetOf } from './target.ts';

/** Keeps a request under the providers' limit of 300,000 tokens, even where every character is one. */
const MAX_CHARACTERS_PER_CALL = 200_000;

/** The texts that get a vector each. A list keeps its order, and a short text in it stays whole. */
export function chunksOf({ node: { config }, inputs }: Attempt<'AI_EMBED'>): string[] {
  return ([inputs.text].flat() as string[]).flatMap((text, index) => {
    if (text.trim())
      return text.length <= config.chunkSize ? [text] : chunkText(text, config.chunkSize, config.chunkOverlap);
    const which = Array.isArray(inputs.text) ? `Item ${index} of the list` : 'The text';
    throw new Failure('INPUT_EMPTY', `${which} is empty, and empty text has no embedding.`);
  });
}

export const embed: Executor<'AI_EMBED'> = async (attempt) => {
  const target = await targetOf(attempt, 'embed');
  const embedder = await partOf(target, 'embed');
  const texts = chunksOf(attempt);
  const perCall = Math.max(
    1,
    Math.min(embedder.maxInputs, Math.floor(MAX_CHARACTERS_PER_CALL / attempt.node.config.chunkSize)),
  );
  const batches = Array.from({ length: Math.ceil(texts.length / perCall) }, (_, at) =>
    texts.slice(at * perCall, (at + 1) * perCall),
  );
  const replies = await inParts(attempt, target, batches, (batch) =>
    callInline(attempt, target, {
      send: (call) => embedder.embed({ model: target.model, texts: batch }, call),
      accept: ({ vectors }) => vectors,
    }),
  );
  const vectors = replies.flat();
  const dimensions = vectors[0]?.length ?? 0;
  if (vectors.some(({ length }) => length !== dimensions)) throw rejection('The vectors differ in length.');
  return { embedding: { model: target.ref, dimensions, texts, vectors } satisfies EmbeddingValue };
};
