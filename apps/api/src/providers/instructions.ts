import type { TextRequest } from './capabilities.ts';

/**
 * The system prompt, with the schema spelt out. Structured output alone is not enough: some servers ignore it,
 * some drop keywords, and those that enforce it with a grammar never show it to the model.
 */
export function instructionsOf({ system, schema }: TextRequest): string {
  const format = schema && `Reply with JSON only. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  return [system, format].filter(Boolean).join('\n\n');
}
