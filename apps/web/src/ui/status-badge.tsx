import clsx from 'clsx';
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Clock,
  LoaderCircle,
  type LucideIcon,
  Send,
  SkipForward,
  TimerOff,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone } from './badge.tsx';
import { useT } from './locales/index.ts';

const LOOKS = {
  ACCEPTED: ['neutral', CircleDashed],
  QUEUED: ['neutral', Clock],
  PENDING: ['neutral', CircleDashed],
  SUBMITTED: ['info', Send],
  RUNNING: ['info', LoaderCircle],
  WAITING: ['warn', CirclePause],
  COMPLETED: ['ok', CircleCheck],
  FAILED: ['danger', CircleX],
  TIMEOUT: ['danger', TimerOff],
  CANCELED: ['neutral', Ban],
  SKIPPED: ['neutral', SkipForward],
} satisfies Record<string, [Tone, LucideIcon]>;

/** Any state of a run, a node or a job. */
export type Status = keyof typeof LOOKS;

export function useStatusLabel(): (status: Status) => string {
  const t = useT();
  return (status) => t(`status.${status}`);
}

interface StatusBadgeProps {
  status: Status;
  className?: string;
  /** Follows the word: "2 of 3", a duration. */
  children?: ReactNode;
}

/** An icon and a word, so that status never rests on colour alone. */
export function StatusBadge({ status, className, children }: StatusBadgeProps): ReactNode {
  const [tone, Icon] = LOOKS[status];
  return (
    <Badge tone={tone} className={className} data-status={status}>
      <Icon className={clsx('size-3.5', status === 'RUNNING' && 'animate-spin')} />
      {useStatusLabel()(status)}
      {children}
    </Badge>
  );
}
