import { expect, test } from 'vitest';
import { priceOf } from './price.ts';

const usage = { inputTokens: 100_000, outputTokens: 10_000 };

test.each([
  [{ type: 'openai' }, 'gpt-4o-mini', usage, 0.021],
  [{ type: 'openai' }, 'gpt-4o-mini', { ...usage, cachedInputTokens: 100_000 }, 0.0135],
  [{ type: 'openai' }, 'text-embedding-3-small', { inputTokens: 1e6 }, 0.02],
  [{ type: 'openai' }, 'whisper-1', { seconds: 60 }, 0.006],
  [{ type: 'anthropic' }, 'claude-sonnet-4-5', usage, 0.45],
  [{ type: 'google' }, 'gemini-2.5-flash', usage, 0.055],
  [{ type: 'openai-compatible', baseUrl: 'https://api.groq.com/openai/v1' }, 'llama-3.1-8b-instant', usage, 0.0058],
])('%j prices %s', async (connection, model, used, dollars) => {
  expect(await priceOf(connection, model, used)).toBeCloseTo(dollars, 6);
});

test.each([
  [{ type: 'openai' }, 'no-such-model', usage],
  [{ type: 'openai' }, 'gpt-4o-mini', {}],
  [{ type: 'openai' }, 'gpt-4o-mini', { inputTokens: -1 }],
  [{ type: 'openai-compatible', baseUrl: 'http://127.0.0.1:11434/v1' }, 'gpt-4o-mini', usage],
  [{ type: 'openai-compatible', baseUrl: 'https://models.invalid/v1' }, 'gpt-4o-mini', usage],
  [{ type: 'command' }, 'gpt-4o-mini', usage],
])('%j has no price for %s with %j', async (connection, model, used) => {
  expect(await priceOf(connection, model, used)).toBeUndefined();
});
