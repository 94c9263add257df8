import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Ban, CircleCheck, CircleSlash, CircleX, LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { JobEvidence } from '../jobs/job-evidence.tsx';
import { Badge, type Tone } from '../ui/badge.tsx';
import { formatDuration } from '../ui/format.ts';
import { ErrorState, Spinner } from '../ui/states.tsx';
import { TextView } from '../values/text-view.tsx';
import type { Attempt } from './attempts.ts';
import { useT } from './locales/index.ts';

const LOOKS: Record<Attempt['outcome'], [Tone, LucideIcon]> = {
  running: ['info', LoaderCircle],
  accepted: ['ok', CircleCheck],
  rejected: ['warn', CircleSlash],
  failed: ['danger', CircleX],
  canceled: ['neutral', Ban],
};

export function AttemptHeading({ attempt, number }: { attempt: Attempt; number: number }): ReactNode {
  const t = useT();
  const { outcome, model, startedAt, endedAt } = attempt;
  const [tone, icon] = LOOKS[outcome];
  return (
    <div className="flex items-center gap-2 text-xs">
      <span className="shrink-0 font-medium">{t('attemptNumber', { number })}</span>
      <span className="min-w-0 flex-1 truncate text-muted" title={model}>
        {endedAt !== undefined && `${formatDuration(endedAt - startedAt)} · `}
        {model}
      </span>
      <Badge tone={tone} icon={icon}>
        {t(`outcome.${outcome}`)}
      </Badge>
    </div>
  );
}

/** Attempts in columns, whose prompts, replies and verdicts line up in rows. */
export function AttemptTable({ attempts }: { attempts: Attempt[] }): ReactNode {
  return (
    <ol className="grid shrink-0 auto-cols-[minmax(18rem,1fr)] grid-flow-col grid-rows-[repeat(5,auto)] gap-3 overflow-x-auto">
      {attempts.map((attempt, index) => (
        <li
          key={attempt.jobs[0]}
          className="row-span-5 grid min-w-0 grid-cols-1 grid-rows-subgrid rounded-xl border bg-page p-3"
        >
          <AttemptHeading attempt={attempt} number={index + 1} />
          <Evidence attempt={attempt} />
        </li>
      ))}
    </ol>
  );
}

/** An empty one still holds its row. */
function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      {children && <h3 className="eyebrow mb-1">{title}</h3>}
      {children}
    </div>
  );
}

function Evidence({ attempt: { jobs, outcome, error } }: { attempt: Attempt }): ReactNode {
  const t = useT();
  // Of several calls, the last is the one that failed or is still going.
  const id = jobs.at(-1) as string;
  const query = useQuery({
    queryKey: ['attempt', id, outcome],
    queryFn: () => api.jobs.get.query({ id }),
    placeholderData: keepPreviousData,
  });
  const job = query.data;
  const [open, setOpen] = useState<boolean>();
  // For media, the request and the response are all the evidence there is.
  const isOpen = open ?? job?.capability !== 'text';
  if (!job)
    return query.error ? (
      <ErrorState className="row-span-4" error={query.error} onRetry={query.refetch} />
    ) : (
      <Spinner className="row-span-4 min-h-48" />
    );
  return (
    <>
      <Part title={t('prompt')}>{job.prompt !== null && <TextView raw text={job.prompt} name="prompt" />}</Part>
      <Part title={t('rawReply')}>
        {job.reply !== null ? (
          <TextView raw text={job.reply} name="reply" />
        ) : (
          job.capability === 'text' && <p className="text-muted">{t('noReply')}</p>
        )}
      </Part>
      <Part title={t('verdict')}>
        <p className="wrap-anywhere whitespace-pre-line">
          {error ? (job.error ?? error).message : t(`outcome.${outcome}`)}
        </p>
      </Part>
      <div className="flex min-w-0 flex-col gap-3">
        <button type="button" aria-expanded={isOpen} className="link w-fit text-xs" onClick={() => setOpen(!isOpen)}>
          {t('evidence')}
        </button>
        {isOpen && <JobEvidence job={{ ...job, prompt: null, reply: null, error: null }} />}
      </div>
    </>
  );
}
