import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ConfigOf } from '@weir/core';
import { CircleCheck, CircleX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { useRunChanges, useShownRun } from '../../run/run-store.ts';
import type { RunView } from '../../run/run-view.ts';
import { errorMessage } from '../../ui/error-message.ts';
import { Field } from '../../ui/field.tsx';
import { Select, Textarea } from '../../ui/input.tsx';
import { useT } from '../locales/index.ts';
import { ownLabel } from '../rows.tsx';
import { textOf } from './props.ts';
import { useSettled } from './use-settled.ts';

type TrialProps = { id: string } & Pick<ConfigOf<'AI_GENERATE'>, 'checks' | 'schema'>;

/** Judges a past reply by the schema and the checks as they are now, again after each change. No model is called. */
export function CheckTrial(props: TrialProps): ReactNode {
  const t = useT();
  const run = useShownRun();
  return (
    <div className="flex flex-col gap-2 rounded-xl border border-dashed border-line-strong p-2.5">
      {run ? (
        <Trial key={run.facts.id} run={run} {...props} />
      ) : (
        <p className="text-xs text-muted">{t('trialNeedsRun')}</p>
      )}
    </div>
  );
}

function Trial({ run, id, checks, schema }: TrialProps & { run: RunView }): ReactNode {
  const t = useT();
  useRunChanges(run, id);
  const state = run.node(id);
  // Of many items, one that was rejected is the one to learn from.
  const item =
    state?.items &&
    Math.max(
      0,
      state.items.findIndex(({ rejection }) => rejection),
    );
  const unit = { id: run.facts.id, node: id, item };
  const { data: replies = [] } = useQuery({
    queryKey: ['replies', unit, state?.status],
    queryFn: async () => (await api.runs.jobs.query(unit)).jobs.map(({ reply }) => reply),
  });
  const attempts = [...replies.keys()].filter((attempt) => replies[attempt] !== null);
  const [chosen, setChosen] = useState<number>();
  const [typed, setTyped] = useState<string>();
  const attempt = chosen ?? attempts.at(-1) ?? 0;
  // A dry or reused node made no call, but has its text.
  const reply = typed ?? replies[attempt] ?? textOf((state?.items?.[item ?? 0] ?? state)?.outputs?.text);

  const trial = useSettled(JSON.stringify({ reply, checks: checks.filter(({ when }) => when.trim()), schema }));
  const { data: verdict, error } = useQuery({
    queryKey: ['trial', unit, trial],
    queryFn: () => api.runs.tryChecks.mutate({ ...unit, ...JSON.parse(trial) }),
    enabled: JSON.parse(trial).reply !== '',
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const reasons = error ? errorMessage(error) : verdict?.ok === false && verdict.message;

  const picker = attempts.length > 1 && (
    <Select
      {...ownLabel(t('trialSource'))}
      value={attempt}
      onChange={({ target }) => {
        setChosen(Number(target.value));
        setTyped(undefined);
      }}
    >
      {attempts.map((index) => (
        <option key={index} value={index}>
          {t('attemptNumber', { number: index + 1 })}
        </option>
      ))}
    </Select>
  );
  return (
    <>
      <Field label={t('trialReply')} hint={t('trialHelp')} aside={picker}>
        <Textarea
          className="max-h-32! font-mono text-xs"
          spellCheck={false}
          value={reply}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      <div role="status" className="text-xs">
        {reply && (reasons || verdict) && (
          <div
            className={`flex gap-1.5 rounded-lg px-2 py-1.5 ${reasons ? 'bg-danger-soft text-danger' : 'bg-ok-soft text-ok'}`}
          >
            {reasons ? <CircleX /> : <CircleCheck />}
            <p className="min-w-0 wrap-anywhere whitespace-pre-line">
              {!error && <span className="block font-medium">{t(reasons ? 'trialRejected' : 'trialAccepted')}</span>}
              {reasons}
            </p>
          </div>
        )}
      </div>
    </>
  );
}
