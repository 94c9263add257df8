import { compilePattern } from '@weir/core';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { LRUCache } from 'lru-cache';
import { Failure } from '../../failure.ts';
import type { Schema } from '../protocol.ts';
import { clip, messageOf } from '../wording.ts';

const MAX_REASONS = 20;
const OPTIONS: Options = { strict: false, logger: false };

/** These only check schemas. Each user's schema is compiled in an instance of its own, where no `$id` can clash. */
const DRAFT_2020 = { Compiler: Ajv2020, checker: new Ajv2020(OPTIONS) };
const DRAFT_07 = { Compiler: Ajv, checker: new Ajv(OPTIONS) };
// Compiles the usual meta-schema while the module loads, which is not timed.
DRAFT_2020.checker.validateSchema({});

const validators = new LRUCache<string, ValidateFunction>({ max: 200 });

/** The ways in which a value breaks a JSON Schema, in words that a model or a person can act on. */
export function violations(schema: Schema, value: unknown): string[] {
  const validate = validatorOf(schema);
  if (validate(value)) return [];
  const errors = validate.errors ?? [];
  const reasons = new Set(errors.slice(0, MAX_REASONS).map(describe));
  if (errors.length > MAX_REASONS) reasons.add(`There are ${errors.length - MAX_REASONS} more problems like these.`);
  return [...reasons];
}

export function validatorOf(schema: Schema): ValidateFunction {
  const key = JSON.stringify(schema);
  const validate = validators.get(key) ?? compile(schema);
  validators.set(key, validate);
  return validate;
}

function compile(schema: Schema): ValidateFunction {
  // `$async` is Ajv's own keyword: it would make every answer a promise, which reads as a yes.
  const {
    $schema,
    $async: _,
    ...body
  } = typeof schema === 'boolean' ? ({ allOf: [schema] } as Exclude<Schema, boolean>) : schema;
  const drafts = /draft-0\d/.test(String($schema)) ? [DRAFT_07, DRAFT_2020] : [DRAFT_2020, DRAFT_07];
  try {
    const draft = drafts.find(({ checker }) => checker.validateSchema(body));
    if (!draft) throw new Error(DRAFT_2020.checker.errorsText(DRAFT_2020.checker.errors, { dataVar: 'schema' }));
    const ajv = new draft.Compiler({
      ...OPTIONS,
      meta: false,
      validateSchema: false,
      allErrors: true,
      verbose: true,
      ownProperties: true,
      multipleOfPrecision: 9,
      code: { regExp: Object.assign((pattern: string) => compilePattern(pattern), { code: 'compilePattern' }) },
    });
    addFormats(ajv);
    return ajv.compile(body);
  } catch (cause) {
    throw new Failure(
      'BAD_CONFIG',
      `The JSON Schema is not valid: ${messageOf(cause)}. Mend it in the node's settings.`,
    );
  }
}

function describe({ instancePath, keyword, params, message, data }: ErrorObject): string {
  const where = instancePath ? `The value at ${clip(instancePath, 200)}` : 'The reply';
  const show = (value: unknown, length = 80): string => clip(JSON.stringify(value), length);
  const found = typeof data === 'object' && data !== null ? '' : `, but it is ${show(data)}`;
  switch (keyword) {
    case 'required':
      return `${where} must have the property ${show(params.missingProperty)}.`;
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return `${where} must not have the property ${show(params.additionalProperty ?? params.unevaluatedProperty)}.`;
    case 'enum':
      return `${where} must be one of ${show(params.allowedValues, 500)}${found}.`;
    case 'const':
      return `${where} must be ${show(params.allowedValue)}${found}.`;
    case 'type':
      return `${where} must be of type ${[params.type].flat().join(' or ')}, but it is ${show(data)}.`;
    default:
      return `${where} ${message?.replace('NOT', 'not')}${found}.`;
  }
}
