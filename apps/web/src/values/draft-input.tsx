import type { ComponentProps, ReactNode } from 'react';
import { Input, Textarea } from '../ui/input.tsx';
import { JSON_NOTATION, type Notation, NUMBER_NOTATION, useDraft } from './draft.ts';

export function DraftError({ error }: { error: string | undefined }): ReactNode {
  return (
    error && (
      <p role="alert" className="text-xs wrap-anywhere text-danger">
        {error}
      </p>
    )
  );
}

/** A control whose text does not parse holds back the form around it. */
const validity = (error: string | undefined): ComponentProps<'input'> & ComponentProps<'textarea'> => ({
  ref: (control: HTMLInputElement | HTMLTextAreaElement | null) => control?.setCustomValidity(error ?? ''),
  ...(error && { 'aria-invalid': true }),
});

interface DraftProps<Value> {
  value: Value;
  onChange: (value: Value) => void;
  notation?: Notation<Value>;
  placeholder?: string;
  'aria-label'?: string;
}

export function NumberInput({
  value,
  onChange,
  notation = NUMBER_NOTATION,
  ...rest
}: DraftProps<number | undefined>): ReactNode {
  const { text, error, type } = useDraft(value, notation, onChange);
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <Input
        inputMode="decimal"
        autoComplete="off"
        value={text}
        onChange={(event) => type(event.target.value)}
        {...validity(error)}
        {...rest}
      />
      <DraftError error={error} />
    </div>
  );
}

export function JsonInput({ value, onChange, notation = JSON_NOTATION, ...rest }: DraftProps<unknown>): ReactNode {
  const { text, error, type } = useDraft(value, notation, onChange);
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <Textarea
        className="font-mono text-xs"
        spellCheck={false}
        value={text}
        onChange={(event) => type(event.target.value)}
        {...validity(error)}
        {...rest}
      />
      <DraftError error={error} />
    </div>
  );
}
