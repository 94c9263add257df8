import { generateSync, type JsonSchema } from 'json-schema-faker';
import { Failure } from '../../failure.ts';
import type { Schema } from '../protocol.ts';
import { withinLimit } from '../size.ts';
import { messageOf } from '../wording.ts';
import { steer } from './steer.ts';
import { validatorOf, violations } from './validate.ts';

const TRIES_PER_STYLE = 15;

/** The generator does not satisfy every combination of keywords, so each value is validated, and drawn again if need be. */
export function sample(schema: Schema, seed: number): unknown {
  validatorOf(schema);
  let obstacle: string | undefined;
  for (const { full, readable } of STYLES) {
    const steered = steer(schema as JsonSchema, { full });
    for (let attempt = 0; attempt < TRIES_PER_STYLE; attempt++) {
      try {
        const value = generateSync(steered, {
          seed: seed + attempt * 7919,
          maxDepth: 24,
          refDepthMax: 3,
          alwaysFakeOptionals: full,
          outputTransform: readable ? polisher(seed) : undefined,
        });
        [obstacle] = violations(schema, value);
        if (!obstacle) return JSON.parse(withinLimit(JSON.stringify(value), 'A sample of the schema'));
      } catch (error) {
        if (error instanceof Failure) throw error;
        obstacle = messageOf(error);
      }
    }
  }
  throw new Failure(
    'BAD_CONFIG',
    `The dry run found no value that fits the schema. Check that its rules can all hold, or give it "examples". ${obstacle}`,
  );
}

/** From the most useful to the likeliest to fit. */
const STYLES = [
  { full: true, readable: true },
  { full: false, readable: true },
  { full: false, readable: false },
];

/** Replaces random letters by text such as "Sample title 2", and rounds long decimals. */
function polisher(seed: number): (value: unknown, schema: JsonSchema, path: string) => unknown {
  const uses = new Map<string, number>();
  return (value, schema, path) => {
    if (typeof schema === 'boolean' || schema.enum || 'const' in schema) return value;
    if (typeof value === 'number' && !schema.multipleOf)
      return Number.isInteger(value) ? value : Number(value.toPrecision(3));
    if (typeof value !== 'string' || schema.pattern || schema.format) return value;

    const name = path.split('/').findLast((step) => /\D/.test(step)) ?? 'text';
    const use = uses.get(name) ?? 0;
    uses.set(name, use + 1);
    const number = `${seed + 1}${use ? `.${use}` : ''}`;
    const text = [`Sample ${name} ${number}`, `${name} ${number}`].find(
      ({ length }) => length <= (schema.maxLength ?? length),
    );
    return text?.padEnd(schema.minLength ?? 0, ' and so on') ?? value;
  };
}
