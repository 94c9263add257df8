import { formatUnitRef, inputsOf, itemTypeOf, type NodeState, type PortType } from '@weir/core';
import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { ScrollBox } from '../values/scroll-box.tsx';
import { ValueList } from '../values/value-view.tsx';
import { Approval } from './approval.tsx';
import { AttemptList } from './attempt-list.tsx';
import { Block } from './block.tsx';
import { Failure } from './failure-report.tsx';
import { ItemList } from './item-list.tsx';
import { useT } from './locales/index.ts';
import { NodeStatusLine } from './node-status.tsx';
import type { RunActions } from './run-actions.ts';
import { useRunChanges } from './run-store.ts';
import type { RunView } from './run-view.ts';
import { UnitInputs } from './unit-inputs.tsx';
import { unitTitle } from './unit-title.ts';

interface NodeRunPanelProps {
  run: RunView;
  id: string;
  actions?: RunActions;
}

/** One node's part of a run: its status, error, outputs, attempts and inputs, and the same for each of its items. */
export function NodeRunPanel({ run, id, actions = {} }: NodeRunPanelProps): ReactNode {
  const t = useT();
  useRunChanges(run, id);
  const [chosen, setChosen] = useState<{ id: string; item?: number }>();
  const state = run.node(id);
  if (!state) return <p className="text-muted">{t('notInRun')}</p>;
  const { status, items, reason, decidedBy, question } = state;
  const item = chosen?.id === id && items?.[chosen.item ?? -1] ? chosen.item : undefined;
  const rerun = (from: string, label: string): ReactNode =>
    actions.retry &&
    run.ended && (
      <Button size="sm" icon={RotateCw} busy={actions.busy} onClick={() => actions.retry?.([from])}>
        {label}
      </Button>
    );
  return (
    <div className="flex flex-col gap-4">
      <div className="flex min-h-7 flex-wrap items-center justify-between gap-2">
        <NodeStatusLine run={run} state={state} />
        {rerun(id, t('rerunFromHere'))}
      </div>
      {(reason || decidedBy || status === 'PENDING') && (
        <p className="text-muted">
          {reason
            ? t(`reason.${reason}`, { by: decidedBy })
            : t(decidedBy ? 'approvedBy' : 'pending', { by: decidedBy })}
        </p>
      )}
      {question !== undefined && <Approval run={run} state={state} />}
      {items && items.length > 0 && (
        <Block title={t('items')}>
          <ItemList state={state} chosen={item} onChoose={(picked) => setChosen({ id, item: picked })} />
        </Block>
      )}
      {item !== undefined && (
        <div className="flex min-h-7 items-center justify-between gap-2">
          <h3 className="truncate font-semibold">{unitTitle(run, { node: id, item })}</h3>
          {rerun(formatUnitRef({ node: id, item }), t('rerunItem'))}
        </div>
      )}
      <UnitDetails key={`${id}[${item}]`} run={run} state={state} item={item} actions={actions} />
    </div>
  );
}

function UnitDetails({
  run,
  state,
  item,
  actions,
}: {
  run: RunView;
  state: NodeState;
  item?: number;
  actions: RunActions;
}): ReactNode {
  const t = useT();
  const { node, question } = state;
  const { outputs, text } = state.items?.[item ?? -1] ?? state;
  function typeOf(port: string): PortType | undefined {
    const type = node.outputTypes.get(port);
    return type && item !== undefined ? itemTypeOf(type) : type;
  }
  return (
    <>
      <Failure run={run} state={state} item={item} actions={actions} />
      {text && (
        <Block title={t('streamed')}>
          {/* Reversed, so that it stays scrolled to the end as it grows. */}
          <ScrollBox className="flex max-h-72 flex-col-reverse rounded-lg border bg-surface px-2.5 py-2">
            <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
          </ScrollBox>
        </Block>
      )}
      {outputs && (
        <Block title={t('outputs')}>
          {/* Where there is JSON, the text is only its source, and comes second. */}
          <ValueList values={'json' in outputs ? { json: outputs.json, ...outputs } : outputs} typeOf={typeOf} />
        </Block>
      )}
      <AttemptList run={run} unit={{ node: node.id, item }} />
      {question === undefined && Object.keys(inputsOf(run.state, node)).length > 0 && (
        <Block title={t('inputs')}>
          <UnitInputs run={run} node={node} item={item} />
        </Block>
      )}
    </>
  );
}
