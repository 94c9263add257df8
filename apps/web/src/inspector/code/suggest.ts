import { createLiquid } from '@weir/core';
import { fieldsOf, itemsOf, type Schema } from '../schema/schema.ts';
import { objectOf, shapeAt } from './scope.ts';

export type Syntax = 'template' | 'javascript' | 'jsonpath' | 'json' | 'plain';

export interface Suggestions {
  /** The part of a word that has been typed, which a choice replaces. */
  typed: string;
  /** They are variables, not members of one. */
  isVariable?: boolean;
  options: { label: string; detail?: string; info?: string }[];
}

const WORD = String.raw`[\p{L}\p{N}_$]`;
/** The path before the cursor, and the word that is being typed after it. */
const PATH = new RegExp(String.raw`((?:${WORD}+(?:\[[^\]]*\])*\??\.)*)(${WORD}*)$`, 'u');
const LOOP = new RegExp(String.raw`\{%-?\s*for\s+(${WORD}+)\s+in\s+([^\s%]+)`, 'gu');
/** Enough of the text before the cursor for any path. */
const LOOK_BEHIND = 200;
const TAGS = 'if elsif else endif for endfor unless endunless case when endcase assign capture endcapture raw endraw';
const BUILT_IN: Partial<Record<Syntax, Record<string, string[]>>> = {
  template: { array: ['size', 'first', 'last'], string: ['size'] },
  javascript: {
    array: ['length', 'map', 'filter', 'every', 'some', 'includes', 'join', 'slice'],
    string: ['length', 'includes', 'startsWith', 'split', 'trim', 'toLowerCase', 'slice'],
  },
};

const named = (labels: string[] = []): Suggestions['options'] => labels.map((label) => ({ label }));

function withLoopVariables(scope: Schema, template: string): Schema {
  return [...template.matchAll(LOOP)].reduce(
    (outer, [, name = '', list = '']) => objectOf({ ...outer.properties, [name]: itemsOf(shapeAt(outer, list)) }),
    scope,
  );
}

/** What can follow the text before the cursor. `scope` is an object of the variables that the code sees. */
export function suggest(syntax: Syntax, before: string, scope: Schema): Suggestions | undefined {
  const near = before.slice(-LOOK_BEHIND);
  const [whole = '', path = '', typed = ''] = PATH.exec(near) ?? [];
  const lead = near.slice(0, near.length - whole.length);
  // A member of something that is not a plain path, such as a call's result.
  if (lead.endsWith('.')) return undefined;
  if (syntax === 'template') {
    if (!/\{[{%][^}]*$/.test(lead)) return undefined;
    if (/\|\s*$/.test(lead)) return { typed, options: named(Object.keys(createLiquid().filters)) };
    if (/\{%-?\s*$/.test(lead)) return { typed, options: named(TAGS.split(' ')) };
  }
  const shape = shapeAt(syntax === 'template' ? withLoopVariables(scope, before) : scope, path);
  const fields = fieldsOf(shape).map(([label, { title, type, description }]) => ({
    label,
    detail: String(title ?? type ?? ''),
    info: typeof description === 'string' ? description : undefined,
  }));
  return { typed, isVariable: !path, options: [...fields, ...named(BUILT_IN[syntax]?.[String(shape.type)])] };
}
