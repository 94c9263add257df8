import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Tooltip } from './tooltip.tsx';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-card hover:bg-accent-hover',
  secondary: 'border border-line-strong bg-surface text-ink shadow-card hover:border-faint',
  ghost: 'text-muted hover:bg-hover hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent',
  danger: 'border border-danger/30 bg-danger-soft text-danger hover:border-danger',
};
const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap select-none disabled:pointer-events-none disabled:opacity-50';

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: 'sm' | 'md';
}

/** A button's look, for links that act as one. */
export const buttonClass = ({ variant = 'secondary', size = 'md' }: Look = {}): string =>
  clsx(BASE, VARIANTS[variant], size === 'md' ? 'h-8 px-3 text-sm' : 'h-7 px-2 text-xs');

interface ButtonProps extends ComponentProps<'button'>, Look {
  icon?: LucideIcon;
  /** Shows a spinner and refuses further clicks. */
  busy?: boolean;
}

export function Button({
  variant,
  size,
  icon: Icon,
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(buttonClass({ variant, size }), className)}
      {...rest}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ComponentProps<'button'>, 'children'>, Look {
  icon: LucideIcon;
  /** The tooltip, and the name that a screen reader gives. */
  label: string;
  shortcut?: string;
}

export function IconButton({
  icon: Icon,
  label,
  shortcut,
  variant = 'ghost',
  size = 'md',
  className,
  ...rest
}: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <button
        type="button"
        aria-label={label}
        className={clsx(BASE, VARIANTS[variant], size === 'md' ? 'size-8' : 'size-7', className)}
        {...rest}
      >
        <Icon />
      </button>
    </Tooltip>
  );
}
