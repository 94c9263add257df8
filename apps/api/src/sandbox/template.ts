import { createLiquid, LIMITS, TemplateContext } from '@weir/core';
import { type Template, UndefinedVariableError } from 'liquidjs';
import { LRUCache } from 'lru-cache';
import { Failure } from '../failure.ts';
import type { Variables } from './protocol.ts';
import { tooLarge, withinLimit } from './size.ts';
import { clip, messageOf } from './wording.ts';

const SUBJECT = "The template's text";
/** Characters and items made by filters and ranges. One huge list would end the whole process, not only its worker. */
const MAX_ALLOCATED = 50_000_000;
const MAX_PLAIN_LENGTH = 32_768;
/** `{{ a.b[0] }}`. Not `.size`, which counts an object's keys: much work for little output. */
const PLAIN_OUTPUT = /\{\{\s*[\p{L}_][\p{L}\p{N}_]*(?:\.(?!size\b)[\p{L}\p{N}_]+|\[\d+\])*\s*\}\}/gu;

const liquid = createLiquid();
const parsed = new LRUCache<string, Template[]>({
  max: 2000,
  maxSize: 4 * 2 ** 20,
  sizeCalculation: (_parts, source) => source.length + 1,
  memoMethod: (source) => liquid.parse(source),
});

/** Whether a template is only text and paths. Its work is then bounded by its output, so it needs no worker. */
export const isPlain = (source: string): boolean =>
  source.length <= MAX_PLAIN_LENGTH && !/\{[{%]/.test(source.replace(PLAIN_OUTPUT, '{ '));

export function renderTemplate(source: string, variables: Variables): string {
  try {
    const parts = parsed.memo(source);
    // Plain parts share no state, so they can be rendered singly, to stop as soon as the limit is passed.
    const steps = isPlain(source) ? parts.map((part) => [part]) : [parts];
    const context = new TemplateContext(
      variables,
      liquid.options,
      { sync: true, memoryLimit: MAX_ALLOCATED },
      { liquid },
    );
    let text = '';
    for (const step of steps) {
      text += liquid.renderSync(step, context);
      if (text.length > LIMITS.valueBytes) break;
    }
    return withinLimit(text, SUBJECT);
  } catch (error) {
    throw error instanceof Failure ? error : explain(error);
  }
}

function explain(error: unknown): Failure {
  const message = messageOf(error);
  if (error instanceof UndefinedVariableError) {
    const path = /^undefined variable: (.*), line:/s.exec(message)?.[1];
    const used = clip(error.token.getText(), 200);
    const [line] = error.token.getPosition();
    return new Failure(
      'TEMPLATE_ERROR',
      `Line ${line} of the template uses "${used}", but ${used === path ? 'it' : `"${path}"`} is missing. Check the name, or allow for it with "if" or "default".`,
    );
  }
  if (message.startsWith('Invalid string length')) return tooLarge(SUBJECT);
  if (message.startsWith('memory alloc limit exceeded')) {
    return new Failure('TOO_LARGE', "The template's filters and ranges make too much data. Do this work in a script.");
  }
  return new Failure('TEMPLATE_ERROR', `The template failed: ${message}`);
}
