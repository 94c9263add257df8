import { inputsOf, type NodeState } from '@weir/core';
import { UserCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { ValueView } from '../values/value-view.tsx';
import { ApprovalButtons } from './approval-buttons.tsx';
import { useT } from './locales/index.ts';
import { useRunChanges } from './run-store.ts';
import type { RunView } from './run-view.ts';
import { unitTitle } from './unit-title.ts';

/** A question that waits for a person, with the value that it is about. */
export function Approval({ run, state }: { run: RunView; state: NodeState }): ReactNode {
  const t = useT();
  const { node, question } = state;
  const title = t('approvalAt', { node: unitTitle(run, { node: node.id }) });
  const { value } = inputsOf(run.state, node);
  return (
    <section aria-label={title} className="flex flex-col gap-2.5 rounded-xl border border-warn/30 bg-warn-soft/50 p-3">
      <div>
        <p className="flex items-center gap-1.5 text-xs font-medium text-warn">
          <UserCheck className="size-3.5" />
          {title}
        </p>
        <p className="mt-1 font-semibold wrap-anywhere">{question}</p>
      </div>
      {value !== undefined && <ValueView value={value} type={node.outputTypes.get('value')} name={node.id} />}
      <ApprovalButtons run={run} id={node.id} />
    </section>
  );
}

/** All of a run's questions that wait. */
export function Approvals({ run }: { run: RunView }): ReactNode {
  useRunChanges(run);
  if (run.state.approvals === 0) return null;
  return run.state.nodes
    .filter(({ question }) => question !== undefined)
    .map((state) => <Approval key={state.node.id} run={run} state={state} />);
}
