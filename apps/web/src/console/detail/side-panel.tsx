import { Link } from '@tanstack/react-router';
import { INPUTS_ID } from '@weir/core';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { KindIcon, kindText } from '../../canvas/kind-look.tsx';
import { useLanguage } from '../../i18n/language.ts';
import { Approvals } from '../../run/approval.tsx';
import { Block } from '../../run/block.tsx';
import { FailureReport } from '../../run/failure-report.tsx';
import { NodeRunPanel } from '../../run/node-run-panel.tsx';
import type { RunActions } from '../../run/run-actions.ts';
import { RunInputs, RunOutputs, RunUsage } from '../../run/run-summary.tsx';
import type { RunView } from '../../run/run-view.ts';
import { IconButton } from '../../ui/button.tsx';
import { formatTime } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { JsonView } from '../../values/json-view.tsx';
import { ScrollBox } from '../../values/scroll-box.tsx';
import { useT } from '../locales/index.ts';
import { type ListedRun, QueueNote, RunLink, shortId } from '../run-labels.tsx';

interface SidePanelProps {
  run: RunView;
  listed: ListedRun;
  selected: string | undefined;
  actions: RunActions;
  onClose: () => void;
}

function Facts({ run, listed }: Pick<SidePanelProps, 'run' | 'listed'>): ReactNode {
  const t = useT();
  const { id, workflowId, workflowName, batchId, createdAt, startedBy, retryOf, retriedAs, dismissedBy } = listed;
  const end = run.events.at(-1);
  const facts: [string, ReactNode][] = [
    [
      t('id'),
      <code key="id" className="text-[11px]">
        {id}
      </code>,
    ],
    [
      t('workflow'),
      workflowId && (
        <Link to="/workflows/$workflowId" params={{ workflowId }} className="link">
          {workflowName || t('untitled')}
        </Link>
      ),
    ],
    [
      t('batch'),
      batchId && (
        <Link to="/batches/$batchId" params={{ batchId }} className="link font-mono">
          {shortId(batchId)}
        </Link>
      ),
    ],
    [t('started'), formatTime(createdAt)],
    [t('fact.startedBy'), startedBy],
    [t('fact.canceledBy'), end?.type === 'CANCELED' && end.by],
    [t('fact.dismissedBy'), dismissedBy],
    [t('retryOf'), retryOf && <RunLink id={retryOf} />],
    [t('retriedAs'), retriedAs && <RunLink id={retriedAs} />],
  ];
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1.5 text-xs">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** The selected node's part of a run, or else the whole run. */
export function SidePanel({ run, listed, selected, actions, onClose }: SidePanelProps): ReactNode {
  const t = useT();
  const language = useLanguage();
  const node = run.facts.workflow.nodes.find(({ id }) => id === selected);
  const inputs = (
    <Block title={t('inputs')}>
      <RunInputs run={run} />
    </Block>
  );
  return (
    <ScrollBox
      key={selected}
      aria-label={t('details')}
      className="flex w-92 shrink-0 flex-col gap-4 border-l p-4 -outline-offset-2 *:shrink-0"
    >
      {node ? (
        <>
          <div className="flex items-center gap-2.5">
            <KindIcon kind={node.kind} className="size-8" />
            <div className="min-w-0 flex-1">
              <h2 className="truncate font-semibold">{node.label ?? node.id}</h2>
              <p className="truncate text-xs text-muted">
                {node.label && `${node.id} · `}
                {kindText(node.kind, language).label}
              </p>
            </div>
            <IconButton icon={X} label={t('wholeRun')} onClick={onClose} />
          </div>
          <NodeRunPanel run={run} id={node.id} actions={actions} />
          {Object.keys(node.config ?? {}).length > 0 && (
            <Block title={t('settingsAsRun')}>
              <JsonView value={node.config} name={`${node.id}-settings`} />
            </Block>
          )}
        </>
      ) : (
        <>
          <h2 className="sr-only">{t('wholeRun')}</h2>
          {listed.startedAt === null && listed.endedAt === null && (
            <Notice>
              <QueueNote run={listed} />
            </Notice>
          )}
          <RunUsage run={run} />
          {listed.dryRun && <p className="text-xs text-muted">{t('dryRunNote')}</p>}
          {selected === INPUTS_ID && inputs}
          <Approvals run={run} />
          <FailureReport run={run} actions={actions} />
          <RunOutputs run={run} />
          {selected !== INPUTS_ID && inputs}
          <Block title={t('about')}>
            <Facts run={run} listed={listed} />
          </Block>
        </>
      )}
    </ScrollBox>
  );
}
