import { causeOf, isNestedTooDeep, LIMITS } from '@weir/core';
import { useState } from 'react';
import { t } from './locales/index.ts';

/** How a value is written in a text box. `parse` throws an error whose message is shown. */
export interface Notation<Value> {
  print(value: Value): string;
  parse(text: string): Value;
}

interface Draft {
  text: string;
  error?: string;
  type(text: string): void;
}

/**
 * Keeps text as it was typed while it stands for `value`, or does not parse yet. Only what parses is passed on, and a
 * value that changes from outside, as by undo, replaces the text.
 */
export function useDraft<Value>(value: Value, notation: Notation<Value>, onChange: (value: Value) => void): Draft {
  const [typed, setTyped] = useState<{ text: string; value: Value; error?: string }>();
  const current = typed && Object.is(typed.value, value) ? typed : undefined;
  function type(text: string): void {
    let parsed: Value;
    try {
      parsed = notation.parse(text);
    } catch (error) {
      setTyped({ text, value, error: causeOf(error) });
      return;
    }
    setTyped({ text, value: parsed });
    onChange(parsed);
  }
  return { text: current?.text ?? notation.print(value), error: current?.error, type };
}

export const JSON_NOTATION: Notation<unknown> = {
  print: (value) => JSON.stringify(value, null, 2) ?? '',
  parse(text) {
    let value: unknown;
    try {
      value = text.trim() ? JSON.parse(text) : undefined;
    } catch (error) {
      throw new Error(t('notJson', { cause: causeOf(error) }));
    }
    if (isNestedTooDeep(value)) throw new Error(t('tooDeep', { limit: LIMITS.jsonDepth }));
    return value;
  },
};

export const NUMBER_NOTATION: Notation<number | undefined> = {
  print: (value) => String(value ?? ''),
  parse(text) {
    if (!text.trim()) return undefined;
    // Input methods type full-width digits.
    const number = Number(text.normalize('NFKC').replace('。', '.'));
    if (!Number.isFinite(number)) throw new Error(t('notNumber'));
    return number;
  },
};
