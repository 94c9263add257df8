import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleCheck, CircleX, Clock, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Outputs, trpc } from '../api/client.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { formatDuration, formatTime } from '../ui/format.ts';
import { RelativeTime } from '../ui/relative-time.tsx';
import { Notice, Spinner } from '../ui/states.tsx';
import { toastError } from '../ui/toast.tsx';
import { useT } from './locales/index.ts';
import { REFRESH_MS, refreshTriggers } from './trigger.ts';

type Delivery = Outputs['triggers']['resend'];

const LOOKS = {
  PENDING: { tone: 'warn', icon: Clock },
  DELIVERED: { tone: 'ok', icon: CircleCheck },
  FAILED: { tone: 'danger', icon: CircleX },
} as const;

/** Each "Show more" goes one further. The rest is there over REST. */
const LIMITS = [3, 25, 200];

function DeliveryRow({ triggerId, delivery }: { triggerId: string; delivery: Delivery }): ReactNode {
  const t = useT();
  const { id, runId, status, attempts, dueAt, createdAt } = delivery;
  const resend = useMutation(trpc.triggers.resend.mutationOptions({ onSuccess: refreshTriggers, onError: toastError }));
  return (
    <li className="flex items-start gap-2 border-t py-1 text-xs text-muted last:pb-0">
      <details className="min-w-0 flex-1 pt-1">
        <summary className="cursor-pointer space-x-2 truncate">
          <Badge {...LOOKS[status]}>{t(`delivery.${status}`)}</Badge>
          <RelativeTime at={createdAt} />
          <span>{t('attempts', { count: attempts.length })}</span>
          <span className="text-danger">{attempts.at(-1)?.error}</span>
        </summary>
        <ol className="flex flex-col gap-1 py-1.5 pl-4">
          {attempts.map(({ at, durationMs, httpStatus, error }) => (
            <li key={at} className="wrap-break-word">
              {formatTime(at)} · {formatDuration(durationMs)} · {error ?? `HTTP ${httpStatus}`}
            </li>
          ))}
          {dueAt && <li>{t('nextAttempt', { time: formatTime(dueAt) })}</li>}
        </ol>
      </details>
      <Link to="/runs/$runId" params={{ runId }} className="link shrink-0 leading-7">
        {t('openRun')}
      </Link>
      <IconButton
        size="sm"
        icon={RotateCw}
        label={t('resend')}
        onClick={() => resend.mutate({ id: triggerId, delivery: id })}
      />
    </li>
  );
}

export function DeliveryList({ triggerId }: { triggerId: string }): ReactNode {
  const t = useT();
  const [step, setStep] = useState(0);
  const limit = LIMITS[step];
  const { data, error } = useQuery(
    trpc.triggers.deliveries.queryOptions(
      { id: triggerId, limit },
      { refetchInterval: REFRESH_MS, placeholderData: keepPreviousData },
    ),
  );
  if (!data) return error ? <Notice tone="danger">{errorMessage(error)}</Notice> : <Spinner className="h-5" />;
  if (data.deliveries.length === 0) return <p className="text-xs text-muted">{t('noDeliveries')}</p>;
  return (
    <>
      <ul aria-label={t('deliveries')}>
        {data.deliveries.map((delivery) => (
          <DeliveryRow key={delivery.id} triggerId={triggerId} delivery={delivery} />
        ))}
      </ul>
      {data.deliveries.length === limit && step + 1 < LIMITS.length && (
        <Button size="sm" variant="ghost" className="self-start" onClick={() => setStep(step + 1)}>
          {t('showMore')}
        </Button>
      )}
    </>
  );
}
