import clsx from 'clsx';
import { ChevronDown, Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field.tsx';

/** The frame of a text control, for editors that are not an `<input>`. */
export const controlClass =
  'w-full min-w-0 rounded-lg border border-line-strong bg-surface text-sm text-ink outline-none focus-within:border-accent focus-within:ring-2 focus-within:ring-accent/25 disabled:bg-sunken disabled:text-muted aria-invalid:border-danger';

export function Input({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return <input {...useFieldControl()} className={clsx(controlClass, 'h-8 px-2.5', className)} {...rest} />;
}

/** Grows with its text, where the browser can. */
export function Textarea({ className, ...rest }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      {...useFieldControl()}
      className={clsx(controlClass, 'field-sizing-content max-h-72 min-h-18 px-2.5 py-1.5', className)}
      {...rest}
    />
  );
}

/** The browser's own list, with `<option>` children. `className` sizes the whole control. */
export function Select({ className, ...rest }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={clsx('relative block', className)}>
      <select
        {...useFieldControl()}
        className={clsx(controlClass, 'h-8 appearance-none truncate pr-7 pl-2.5')}
        {...rest}
      />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-faint" />
    </span>
  );
}

export function SearchInput({ label, className, ...rest }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <span className={clsx('relative block', className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-faint" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        className={clsx(controlClass, 'h-8 pr-2 pl-8')}
        {...rest}
      />
    </span>
  );
}
