import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

interface ToggleProps extends Omit<ComponentProps<'input'>, 'type' | 'children'> {
  /** Left out, give an `aria-label`. */
  label?: ReactNode;
  checked: boolean;
  onCheckedChange: (checked: boolean) => void;
}

export function Checkbox({ label, onCheckedChange, className, ...rest }: ToggleProps): ReactNode {
  return (
    <label className={clsx('inline-flex items-center gap-2', className)}>
      <input
        type="checkbox"
        className="size-4 shrink-0"
        onChange={(event) => onCheckedChange(event.target.checked)}
        {...rest}
      />
      {label}
    </label>
  );
}

export function Switch({ label, onCheckedChange, className, ...rest }: ToggleProps): ReactNode {
  return (
    <label className={clsx('inline-flex items-center gap-2', className)}>
      <input
        type="checkbox"
        role="switch"
        aria-checked={rest.checked}
        className="h-4.5 w-8 shrink-0 cursor-pointer appearance-none rounded-full bg-faint p-0.5 before:block before:size-3.5 before:rounded-full before:bg-surface before:transition-transform checked:bg-accent checked:before:translate-x-3.5 disabled:opacity-50"
        onChange={(event) => onCheckedChange(event.target.checked)}
        {...rest}
      />
      {label}
    </label>
  );
}
