import { INPUTS_ID, type Workflow } from '@weir/core';
import { dequal } from 'dequal/lite';
import { ArrowRightToLine, ChevronLeft, FlaskConical, Play, Recycle } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useCan } from '../../accounts/session.ts';
import { isTerminal } from '../../canvas/ids.ts';
import { reveal } from '../../editor/camera.ts';
import { useDocument } from '../../editor/document/document-store.ts';
import { focusField, select } from '../../editor/view-store.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useT } from '../locales/index.ts';
import { NodeRunPanel } from '../node-run-panel.tsx';
import type { RunActions } from '../run-actions.ts';
import { RunStatus } from '../run-status.tsx';
import { useRunValue, useShownRun } from '../run-store.ts';
import { RunInputs, RunSummary } from '../run-summary.tsx';
import { type RunView, WHOLE_RUN } from '../run-view.ts';
import { retryShown, runUpTo, useSession } from './session.ts';

/** What decides a run's results. Moving a node or writing a note is no edit of that. */
const substance = ({ nodes, edges = [], inputs = {} }: Workflow): unknown => [
  Object.fromEntries(nodes.map(({ id, kind, config = {}, each }) => [id, [kind, config, each]])),
  edges.map(({ from, to }) => from + to).sort(),
  Object.entries(inputs).map(([name, input]) => [name, input.type, input.default]),
];

/** The inspector's second tab: the shown run, or one node's part of it. */
export default function RunTab({ id }: { id: string | undefined }): ReactNode {
  const t = useT();
  const run = useShownRun();
  const ended = useRunValue(run, WHOLE_RUN, (view) => view.ended);
  const busy = useSession(({ starting }) => Boolean(starting));
  const node = id === undefined || isTerminal(id) ? undefined : id;
  const mayRun = useCan('operator');
  const mayEdit = useCan('editor');
  const actions: RunActions = {
    busy,
    retry: mayRun ? retryShown : undefined,
    edit: (edited, field) => focusField({ node: edited, field }),
    show(shown) {
      select([shown]);
      void reveal([shown], { readable: true });
    },
  };
  return (
    <div className="flex min-h-full flex-col">
      {run && node && (
        <button
          type="button"
          className="flex h-9 shrink-0 items-center gap-1 border-b bg-page pr-4 pl-3 text-xs text-muted -outline-offset-2 hover:text-ink"
          onClick={() => select([])}
        >
          <ChevronLeft />
          <span className="flex-1 text-left">{t('wholeRun')}</span>
          <RunStatus run={run} />
        </button>
      )}
      <div className="flex flex-1 flex-col gap-4 p-4">
        {!run && <EmptyState icon={Play} title={t('noRun')} description={t('noRunHelp')} />}
        {run && ended && mayEdit && <EditedNotice run={run} busy={busy} />}
        {run &&
          (node ? (
            <NodeRunPanel run={run} id={node} actions={actions} />
          ) : id === INPUTS_ID ? (
            <RunInputs run={run} />
          ) : (
            <RunSummary run={run} actions={actions} />
          ))}
      </div>
      {node && mayRun && (
        <div className="sticky bottom-0 grid grid-cols-2 gap-1.5 border-t bg-surface px-4 py-2">
          <Button size="sm" icon={FlaskConical} disabled={busy} onClick={() => runUpTo(node, true)}>
            {t('dryRunUpTo')}
          </Button>
          <Button size="sm" icon={ArrowRightToLine} disabled={busy} onClick={() => runUpTo(node, false)}>
            {t('runUpTo')}
          </Button>
        </div>
      )}
    </div>
  );
}

function EditedNotice({ run, busy }: { run: RunView; busy: boolean }): ReactNode {
  const t = useT();
  const ran = useMemo(() => substance(run.facts.workflow), [run]);
  const differs = useDocument(({ workflow }) => !dequal(substance(workflow), ran));
  if (!differs) return null;
  return (
    <div className="flex items-center gap-2 rounded-lg bg-info-soft py-2 pr-2 pl-3 text-xs text-info">
      <p className="flex-1">{t('edited')}</p>
      <Button size="sm" icon={Recycle} busy={busy} onClick={() => retryShown()}>
        {t('runChanges')}
      </Button>
    </div>
  );
}
