import { Link } from '@tanstack/react-router';
import { hasEnded, outputsOf, type Source } from '@weir/core';
import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCost, formatDuration, formatNumber } from '../ui/format.ts';
import { RelativeTime } from '../ui/relative-time.tsx';
import { ValueList } from '../values/value-view.tsx';
import { Approvals } from './approval.tsx';
import { Block } from './block.tsx';
import { FailureReport } from './failure-report.tsx';
import { useT } from './locales/index.ts';
import { wholeSeconds } from './progress.ts';
import type { RunActions } from './run-actions.ts';
import { RunStatus } from './run-status.tsx';
import { useRunChanges, useRunValue } from './run-store.ts';
import { type RunView, WHOLE_RUN } from './run-view.ts';
import { typeOfSource } from './unit-inputs.tsx';
import { useNow } from './use-now.ts';

/** A whole run at a glance: what waits for a person, what failed, what came out and what it cost. */
export function RunSummary({ run, actions }: { run: RunView; actions?: RunActions }): ReactNode {
  const t = useT();
  const startedAt = useRunValue(run, WHOLE_RUN, ({ state }) => state.startedAt);
  return (
    <div className="flex flex-col gap-4">
      <div className="flex items-center gap-2 text-xs text-muted">
        <RunStatus run={run} />
        <span className="min-w-0 flex-1 truncate">{startedAt !== undefined && <RelativeTime at={startedAt} />}</span>
        <Link to="/runs/$runId" params={{ runId: run.facts.id }} className="link flex shrink-0 items-center">
          {t('openRun')}
          <ArrowUpRight className="size-3.5" />
        </Link>
      </div>
      <RunUsage run={run} />
      {run.facts.dryRun && <p className="text-xs text-muted">{t('dryRunNote')}</p>}
      <Approvals run={run} />
      <FailureReport run={run} actions={actions} />
      <RunOutputs run={run} />
    </div>
  );
}

export function RunUsage({ run }: { run: RunView }): ReactNode {
  const t = useT();
  // Streamed text changes a run every frame, and none of these figures.
  useRunValue(run, WHOLE_RUN, ({ state }) => `${state.status} ${Object.values(state.usage)}`);
  const { usage, startedAt, endedAt, status } = run.state;
  const now = useNow(run, !hasEnded(status));
  const elapsed =
    startedAt === undefined
      ? '–'
      : endedAt === undefined
        ? wholeSeconds(now - startedAt)
        : formatDuration(endedAt - startedAt);
  const cost = formatCost(usage.costUsd);
  const isPriced = usage.pricedCalls >= usage.calls;
  const figures = {
    time: elapsed,
    calls: formatNumber(usage.calls),
    tokens: formatNumber(usage.tokens),
    cost: isPriced ? cost : usage.pricedCalls > 0 ? `≥ ${cost}` : t('costUnknown'),
  };
  return (
    <dl className="flex divide-x rounded-lg border bg-page py-1.5">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name} className="min-w-0 flex-auto px-2.5">
          <dt className="text-[11px] leading-4 text-muted">{t(`usage.${name as keyof typeof figures}`)}</dt>
          <dd className="truncate font-medium tabular-nums">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function RunOutputs({ run }: { run: RunView }): ReactNode {
  const t = useT();
  useRunChanges(run);
  const { plan, status } = run.state;
  const outputs = outputsOf(run.state);
  const missing = [...plan.outputs.keys()].filter((name) => !Object.hasOwn(outputs, name));
  return (
    <Block title={t('outputs')}>
      {missing.length < plan.outputs.size && (
        <ValueList values={outputs} typeOf={(name) => typeOfSource(run, plan.outputs.get(name) as Source)} />
      )}
      {plan.outputs.size === 0 && <p className="text-muted">{t('noOutputs')}</p>}
      {missing.length > 0 && (
        <p className="wrap-anywhere text-muted">
          {t(hasEnded(status) ? 'notDelivered' : 'awaited', { names: missing.join(', ') })}
        </p>
      )}
    </Block>
  );
}

export function RunInputs({ run }: { run: RunView }): ReactNode {
  const t = useT();
  const { inputs } = run.state;
  if (Object.keys(inputs).length === 0) return <p className="text-muted">{t('noInputs')}</p>;
  return <ValueList values={inputs} typeOf={(port) => typeOfSource(run, { node: undefined, port })} />;
}
