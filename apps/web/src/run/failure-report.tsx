import { Link } from '@tanstack/react-router';
import { inputsOf, type NodeState, rootFailures, type UnitError } from '@weir/core';
import { CircleX, Pencil, Plug, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, buttonClass } from '../ui/button.tsx';
import { usePaged } from '../values/paged.tsx';
import { AttemptList } from './attempt-list.tsx';
import { useT } from './locales/index.ts';
import { remedyFor } from './remedies.ts';
import type { RunActions } from './run-actions.ts';
import { useRunValue } from './run-store.ts';
import { type RunView, WHOLE_RUN } from './run-view.ts';
import { UnitInputs } from './unit-inputs.tsx';
import { unitTitle } from './unit-title.ts';

const FIRST_FAILURES = 3;

/** Where a failed run's failures began: which unit, why, the evidence, and what mends it. */
export function FailureReport({ run, actions = {} }: { run: RunView; actions?: RunActions }): ReactNode {
  const t = useT();
  const error = useRunValue(run, WHOLE_RUN, ({ state }) => state.error);
  const failures = error ? rootFailures(run.state) : [];
  const { shown, more } = usePaged(failures.length, FIRST_FAILURES);
  if (!error) return null;
  return (
    <section aria-label={t('failureReport')} className="flex flex-col gap-2">
      {failures.slice(0, shown).map((state) => (
        <Failure key={state.node.id} run={run} state={state} actions={actions} withEvidence />
      ))}
      {more}
      {failures.length === 0 && (
        <Card title={t('runFailed')} error={error}>
          <RetryButton run={run} actions={actions} primary />
        </Card>
      )}
    </section>
  );
}

function Card({ title, error, children }: { title: ReactNode; error: UnitError; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-2.5 rounded-xl border border-danger/30 bg-danger-soft/40 p-3">
      <div>
        <div className="flex gap-1.5 font-semibold">
          <CircleX className="mt-0.5 text-danger" />
          <p className="min-w-0 wrap-anywhere">{title}</p>
        </div>
        <p className="mt-1 wrap-anywhere whitespace-pre-line">
          {error.message} <code className="text-[11px] whitespace-nowrap text-muted">{error.code}</code>
        </p>
      </div>
      {children}
    </div>
  );
}

function RetryButton({
  run,
  actions: { retry, busy },
  primary,
}: {
  run: RunView;
  actions: RunActions;
  primary: boolean;
}): ReactNode {
  const t = useT();
  if (!retry || !run.ended) return null;
  return (
    <Button
      size="sm"
      variant={primary ? 'primary' : 'secondary'}
      icon={RotateCw}
      busy={busy}
      className="w-fit"
      onClick={() => retry()}
    >
      {t('retryFailed')}
    </Button>
  );
}

interface FailureProps {
  run: RunView;
  state: NodeState;
  /** One of its items; left out, the node's own failure. */
  item?: number;
  actions: RunActions;
  withEvidence?: boolean;
}

export function Failure({ run, state, item: chosen, actions, withEvidence }: FailureProps): ReactNode {
  const t = useT();
  const { node, items, itemsFailed, superseded } = state;
  const error = (chosen === undefined ? state : items?.[chosen])?.error;
  if (!error) return null;
  const unit = { node: node.id, item: chosen ?? error.item };
  const { name, first, field } = remedyFor(error.code, node);
  const { show, edit } = actions;
  const variant = (action: typeof first): 'primary' | 'secondary' => (action === first ? 'primary' : 'secondary');
  const where = unitTitle(run, unit);
  const title = (
    <>
      {withEvidence && show ? (
        <button type="button" className="link" onClick={() => show(node.id)}>
          {where}
        </button>
      ) : (
        where
      )}
      {t('failedBecause', { why: t(`why.${name}`) })}
    </>
  );
  return (
    <Card title={title} error={error}>
      {withEvidence && items && itemsFailed < items.length && (
        <p className="text-xs text-muted">{t('itemsFailedOf', { count: itemsFailed, total: items.length })}</p>
      )}
      <p className="text-xs text-muted">{superseded ? t('forgiven') : t(`advice.${name}`)}</p>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {first === 'connections' && (
          <Link to="/connections" className={buttonClass({ variant: 'primary', size: 'sm' })}>
            <Plug />
            {t('openConnections')}
          </Link>
        )}
        {edit && (
          <Button
            size="sm"
            variant={variant('edit')}
            icon={Pencil}
            onClick={() => edit(name === 'budget' ? undefined : node.id, field)}
          >
            {t(name === 'budget' ? 'editBudget' : 'editNode')}
          </Button>
        )}
        {!superseded && <RetryButton run={run} actions={actions} primary={first === 'retry'} />}
      </div>
      {withEvidence &&
        (run.storyOf(unit).some((event) => 'call' in event) ? (
          <AttemptList run={run} unit={unit} />
        ) : (
          <Given run={run} state={state} item={unit.item} />
        ))}
    </Card>
  );
}

/** With no call to show, the evidence is what the node was given. */
function Given({ run, state, item }: { run: RunView; state: NodeState; item?: number }): ReactNode {
  const t = useT();
  if (Object.keys(inputsOf(run.state, state.node)).length === 0) return null;
  return (
    <details>
      <summary className="w-fit rounded text-xs font-medium">{t('whatItWasGiven')}</summary>
      <div className="mt-2">
        <UnitInputs run={run} node={state.node} item={item} />
      </div>
    </details>
  );
}
