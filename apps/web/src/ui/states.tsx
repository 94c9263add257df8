import clsx from 'clsx';
import { CircleAlert, CloudOff, Info, LoaderCircle, type LucideIcon, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isUnreachable } from '../api/errors.ts';
import { TONES, type Tone } from './badge.tsx';
import { Button } from './button.tsx';
import { errorMessage } from './error-message.ts';
import { useT } from './locales/index.ts';

interface EmptyStateProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  description?: ReactNode;
  className?: string;
  /** What to do next: a button or two. */
  children?: ReactNode;
}

export function EmptyState({
  icon: Icon,
  tone = 'accent',
  title,
  description,
  className,
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className={clsx('flex flex-col items-center justify-center px-6 py-10 text-center', className)}>
      <span className={clsx('mb-3 rounded-xl p-2.5', TONES[tone])}>
        <Icon className="size-5" />
      </span>
      <p className="text-base font-semibold">{title}</p>
      {description && <p className="mt-1 max-w-md text-balance wrap-break-word text-muted">{description}</p>}
      {children && <div className="mt-4 flex gap-2">{children}</div>}
    </div>
  );
}

interface ErrorStateProps {
  error: unknown;
  onRetry?: () => void;
  className?: string;
  children?: ReactNode;
}

export function ErrorState({ error, onRetry, className, children }: ErrorStateProps): ReactNode {
  const t = useT();
  return (
    <div role="alert" className={clsx('grid place-items-center', className)}>
      <EmptyState
        icon={isUnreachable(error) ? CloudOff : CircleAlert}
        tone="danger"
        title={t('errorTitle')}
        description={errorMessage(error)}
      >
        {onRetry && (
          <Button icon={RotateCw} onClick={() => onRetry()}>
            {t('tryAgain')}
          </Button>
        )}
        {children}
      </EmptyState>
    </div>
  );
}

/** Stands in for a page or panel that is loading. */
export function Spinner({ className = 'h-full min-h-32' }: { className?: string }): ReactNode {
  return (
    <div role="status" aria-label={useT()('loading')} className={clsx('grid place-items-center', className)}>
      <LoaderCircle className="size-5 animate-spin text-faint" />
    </div>
  );
}

const NOTICE_ICONS = { info: Info, warn: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A message that stays in the flow of a page or form. */
export function Notice({ tone = 'info', actions, className, children }: NoticeProps): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div
      role={tone === 'info' ? 'note' : 'alert'}
      className={clsx('flex items-center gap-2 rounded-lg px-3 py-2', TONES[tone], className)}
    >
      <div className="flex min-w-0 flex-1 gap-2">
        <Icon className="mt-0.5" />
        <div className="min-w-0 wrap-break-word">{children}</div>
      </div>
      {actions}
    </div>
  );
}
