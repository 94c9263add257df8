import { Link, useParams } from '@tanstack/react-router';
import { INPUTS_ID, inputsOf, outputsOf, type Values } from '@weir/core';
import { dequal } from 'dequal/lite';
import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { OUTPUTS_ID } from '../../canvas/ids.ts';
import { diffWorkflows } from '../../editor/versions/diff.ts';
import { useRun } from '../../run/follow-run.ts';
import { RunStatus } from '../../run/run-status.tsx';
import { useRunChanges } from '../../run/run-store.ts';
import { RunUsage } from '../../run/run-summary.tsx';
import type { RunView } from '../../run/run-view.ts';
import { buttonClass } from '../../ui/button.tsx';
import { formatCost, formatDuration } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { RelativeTime } from '../../ui/relative-time.tsx';
import { Notice, Spinner } from '../../ui/states.tsx';
import { StatusBadge } from '../../ui/status-badge.tsx';
import { Switch } from '../../ui/toggle.tsx';
import { usePaged } from '../../values/paged.tsx';
import { type Lane, Timeline } from '../detail/timeline.ts';
import { useT } from '../locales/index.ts';
import { RunLink } from '../run-labels.tsx';
import { RunUnavailable } from '../run-unavailable.tsx';
import { compareNodes, type NodeComparison } from './compare.ts';
import { COLUMNS, CompareRow, type Pair, SideBySide } from './compare-row.tsx';

const FIRST_NODES = 100;

const both = <From, To>([left, right]: Pair<From>, read: (side: From) => To): Pair<To> => [read(left), read(right)];

function RunHeading({ run }: { run: RunView }): ReactNode {
  const t = useT();
  const { startedAt } = run.state;
  return (
    <div className="flex flex-col gap-2">
      <h2 className="flex items-baseline gap-2">
        <span className="truncate font-semibold">{run.facts.workflow.name || t('untitled')}</span>
        <RunLink id={run.facts.id} />
      </h2>
      <div className="flex items-center gap-2 text-xs text-muted">
        <RunStatus run={run} />
        {startedAt !== undefined && <RelativeTime at={startedAt} />}
      </div>
      <RunUsage run={run} />
    </div>
  );
}

function NodeSummary({ lane }: { lane: Lane | undefined }): ReactNode {
  const t = useT();
  if (!lane) return <span className="text-muted">{t('notInRun')}</span>;
  const { status, startedAt, endedAt, reused, error } = lane.node;
  const { tokens, costUsd } = lane.usage;
  const figures = [
    reused ? t('reused') : startedAt && endedAt && formatDuration(endedAt - startedAt),
    lane.calls > 1 && t('callCount', { count: lane.calls }),
    tokens > 0 && t('tokenCount', { count: tokens }),
    costUsd !== undefined && formatCost(costUsd),
  ];
  return (
    <>
      <StatusBadge status={status} />
      <span className="ml-2 text-xs text-muted tabular-nums">{figures.filter(Boolean).join(' · ')}</span>
      {error && <span className="mt-1 line-clamp-3 text-xs wrap-anywhere text-danger">{error.message}</span>}
    </>
  );
}

function Terminal(props: { name: string; kind: string; values: Pair<Values>; onlyDifferent: boolean }): ReactNode {
  const { name, kind, values, onlyDifferent } = props;
  const isSame = dequal(...values);
  if (isSame && (onlyDifferent || Object.keys(values[0]).length === 0)) return null;
  return (
    <CompareRow
      name={name}
      kind={kind}
      differences={isSame ? [] : [kind === INPUTS_ID ? 'inputs' : 'outputs']}
      startsOpen={false}
      details={() => <SideBySide title={name} values={values} />}
    />
  );
}

function Comparison({ left, right }: { left: RunView; right: RunView }): ReactNode {
  const t = useT();
  useRunChanges(left);
  useRunChanges(right);
  const [onlyDifferent, setOnlyDifferent] = useState(false);
  const edits = useMemo(() => diffWorkflows(left.facts.workflow, right.facts.workflow).changes, [left, right]);
  const timelines = useMemo(() => both([left, right], ({ state }) => new Timeline(state)), [left, right]);
  timelines[0].update(left.events);
  timelines[1].update(right.events);

  const runs: Pair<RunView> = [left, right];
  const nodes = compareNodes(left.state, right.state, edits);
  const different = nodes.filter(({ differences }) => differences.length > 0);
  const listed = onlyDifferent ? different : nodes;
  const { shown, more } = usePaged(listed.length, FIRST_NODES);

  function details({ id, differences, settings }: NodeComparison): ReactNode {
    const changed = both<'before' | 'after', Values>(['before', 'after'], (side) =>
      Object.fromEntries(
        settings.flatMap((change) => (change[side] === undefined ? [] : [[change.field, change[side]]])),
      ),
    );
    const inputs = both(runs, (run) => {
      const state = run.node(id);
      return state && inputsOf(run.state, state.node);
    });
    return (
      <>
        <SideBySide title={t('differs.settings')} values={changed} />
        {differences.includes('inputs') && <SideBySide title={t('inputs')} values={inputs} />}
        <SideBySide
          title={t('outputs')}
          values={both(runs, (run) => run.node(id)?.outputs)}
          typeOf={both(runs, (run) => (port: string) => run.node(id)?.node.outputTypes.get(port))}
        />
      </>
    );
  }

  return (
    <Page
      title={t('compareRuns')}
      breadcrumb={
        <Link to="/runs" activeOptions={{ exact: true }} className="link">
          {t('runs')}
        </Link>
      }
      actions={
        <>
          <Switch
            label={t('onlyDifferences')}
            className="mr-2"
            checked={onlyDifferent}
            onCheckedChange={setOnlyDifferent}
          />
          <Link
            to="/runs/$runId/compare/$otherId"
            params={{ runId: right.facts.id, otherId: left.facts.id }}
            className={buttonClass()}
          >
            <ArrowLeftRight />
            {t('swap')}
          </Link>
        </>
      }
    >
      {left.facts.dryRun !== right.facts.dryRun && <Notice>{t('dryAgainstReal')}</Notice>}
      <div className="card overflow-hidden">
        <div className={`${COLUMNS} items-end py-4`}>
          <p role="status" className="font-medium">
            {different.length === 0
              ? t('noneDiffer')
              : t('someDiffer', { count: different.length, total: nodes.length })}
          </p>
          <RunHeading run={left} />
          <RunHeading run={right} />
        </div>
        <ul>
          <Terminal
            name={t('inputs')}
            kind={INPUTS_ID}
            values={both(runs, ({ state }) => state.inputs)}
            onlyDifferent={onlyDifferent}
          />
          {listed.slice(0, shown).map((node) => (
            <CompareRow
              key={node.id}
              name={node.id}
              kind={(right.node(node.id) ?? left.node(node.id))?.node.kind ?? ''}
              differences={node.differences}
              summary={both(timelines, ({ lanes }) => <NodeSummary lane={lanes.get(node.id)} />)}
              // Where the runs part is what people look for first.
              startsOpen={node === different[0]}
              details={() => details(node)}
            />
          ))}
          <Terminal
            name={t('outputs')}
            kind={OUTPUTS_ID}
            values={both(runs, ({ state }) => outputsOf(state))}
            onlyDifferent={onlyDifferent}
          />
        </ul>
      </div>
      {more}
    </Page>
  );
}

export function ComparePage(): ReactNode {
  const { runId, otherId } = useParams({ from: '/runs/$runId/compare/$otherId' });
  const [left, right] = [useRun(runId), useRun(otherId)];
  if (left.error || right.error) return <RunUnavailable error={left.error ?? right.error} />;
  return left.run && right.run ? <Comparison left={left.run} right={right.run} /> : <Spinner />;
}
