import { parse } from 'acorn';
import { compile as compileJsonPath } from 'json-p3';
import { definitionOf } from '../kinds/index.ts';
import type { Messages } from '../messages/en.ts';
import { compilePattern } from '../pattern.ts';
import { jsonSchemaFaults } from './json-schema.ts';
import { activeFields, type NodeShape } from './node-shape.ts';
import { causeOf, type Fault, type Path } from './problem.ts';

const ECMA_VERSION = 2023;

function parseBody(code: string, variables: string[]): void {
  // Alone first: that gives true line numbers, and refuses code that closes the function around it.
  parse(code, { ecmaVersion: ECMA_VERSION, allowReturnOutsideFunction: true });
  parse(`(function (${variables.join(', ')}) {${code}\n})`, { ecmaVersion: ECMA_VERSION });
}

function parseExpression(code: string): void {
  // Only a lone expression parses inside both kinds of bracket.
  parse(`(${code}\n)`, { ecmaVersion: ECMA_VERSION });
  parse(`[${code}\n]`, { ecmaVersion: ECMA_VERSION });
}

/** Parses the code in a node's settings, and never runs it. Paths start at the node. */
export function syntaxFaults({ kind, config }: NodeShape, messages: Messages): Fault[] {
  const faults: Fault[] = [];
  const attempt = (path: Path, word: (cause: string) => string, check: () => unknown): void => {
    try {
      check();
    } catch (error) {
      faults.push({ path: ['config', ...path], message: word(causeOf(error)) });
    }
  };

  for (const [name, { editor }] of activeFields(definitionOf(kind), config)) {
    const value = config[name];
    if (!value) continue;
    if (editor === 'script') {
      attempt([name], messages.badJavaScript, () => parseBody(value as string, Object.keys(config.inputs ?? {})));
    } else if (editor === 'jsonpath') {
      attempt([name], messages.badPath, () => compileJsonPath(value as string));
    } else if (editor === 'regex') {
      attempt([name], messages.badPattern, () => compilePattern(value as string));
    } else if (editor === 'cases' || editor === 'checks') {
      for (const [index, { when }] of (value as { when: string }[]).entries()) {
        attempt([name, index, 'when'], messages.badJavaScript, () => parseExpression(when));
      }
    } else if (editor === 'json-schema') {
      for (const { path, message } of jsonSchemaFaults(value as Record<string, unknown>, messages)) {
        faults.push({ path: ['config', name, ...path], message });
      }
    }
  }
  return faults;
}
