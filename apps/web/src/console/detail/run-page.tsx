import { useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import clsx from 'clsx';
import { ChevronsDown, ChevronsUp } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { useCan } from '../../accounts/session.ts';
import { trpc } from '../../api/client.ts';
import { WorkflowCanvas } from '../../canvas/workflow-canvas.tsx';
import { JobsTable } from '../../jobs/jobs-table.tsx';
import { useRun } from '../../run/follow-run.ts';
import type { RunActions } from '../../run/run-actions.ts';
import { showRun, useRunValue } from '../../run/run-store.ts';
import { type RunView, WHOLE_RUN } from '../../run/run-view.ts';
import { IconButton } from '../../ui/button.tsx';
import { useDocumentTitle } from '../../ui/page.tsx';
import { Spinner } from '../../ui/states.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../../ui/tabs.tsx';
import { toastError } from '../../ui/toast.tsx';
import { useT } from '../locales/index.ts';
import { type ListedRun, shortId } from '../run-labels.tsx';
import { RunUnavailable } from '../run-unavailable.tsx';
import { DETAIL_TABS, runSearch } from '../search.ts';
import { refreshRuns, useLiveRefresh } from '../use-live-refresh.ts';
import { EventList } from './event-list.tsx';
import { RunHeader } from './run-header.tsx';
import { Scrubber } from './scrubber.tsx';
import { SidePanel } from './side-panel.tsx';
import { TimelineView } from './timeline-view.tsx';

const PANEL = 'flex min-h-0 flex-1 flex-col outline-none data-[state=inactive]:hidden';

function OpenRun({ run, listed }: { run: RunView; listed: ListedRun }): ReactNode {
  const t = useT();
  const navigate = useNavigate({ from: '/runs/$runId' });
  const { node, tab = 'timeline' } = useSearch({ from: '/runs/$runId' });
  const [position, setPosition] = useState<number>();
  const [isTall, setTall] = useState(false);
  const { id, workflowName, dryRun, batchId } = listed;
  useDocumentTitle(`${dryRun ? `${t('dryRun')} · ` : ''}${workflowName || t('untitled')} · ${shortId(id)}`);
  useEffect(() => {
    showRun(run);
    return () => showRun(undefined);
  }, [run]);

  // The log tells of all else. Only a run's place in the queue changes with other runs.
  useLiveRefresh(listed.status === 'QUEUED' || listed.status === 'ACCEPTED');
  const ended = useRunValue(run, WHOLE_RUN, (view) => view.ended);
  useEffect(() => {
    if (ended && listed.endedAt === null) void refreshRuns();
  }, [ended, listed]);

  const seek = useCallback(
    (seq?: number) => {
      run.seek(seq);
      setPosition(seq);
    },
    [run],
  );
  const show = (change: Record<string, string | undefined>): void =>
    void navigate({ search: (search) => runSearch({ ...search, ...change }), replace: true });
  const select = (chosen?: string): void => show({ node: chosen });
  const retry = useMutation(
    trpc.runs.retry.mutationOptions({
      onError: toastError,
      onSuccess: (started) => navigate({ to: '/runs/$runId', params: { runId: started.id } }),
    }),
  );
  // Only a batch's own retry counts for its row.
  const mayRetry = useCan('operator') && !batchId;
  const actions: RunActions = {
    show: select,
    busy: retry.isPending,
    retry: mayRetry ? (from) => retry.mutate({ id, from }) : undefined,
  };

  return (
    <div className="flex h-full flex-col bg-surface">
      <RunHeader run={run} listed={listed} actions={actions} />
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="relative min-h-0 flex-3 bg-page">
            <WorkflowCanvas workflow={run.facts.workflow} selected={node} onSelect={select} />
          </div>
          <Scrubber run={run} onSeek={seek} />
          <Tabs
            value={tab}
            onValueChange={(chosen) => show({ tab: chosen })}
            className={clsx('relative flex min-h-0 flex-col border-t', isTall ? 'flex-15' : 'flex-[1.7]')}
          >
            <TabList className="px-4">
              {DETAIL_TABS.map((name) => (
                <Tab key={name} value={name}>
                  {t(name)}
                </Tab>
              ))}
            </TabList>
            <IconButton
              size="sm"
              className="absolute top-1 right-3"
              icon={isTall ? ChevronsDown : ChevronsUp}
              label={t(isTall ? 'shrinkPanel' : 'growPanel')}
              onClick={() => setTall(!isTall)}
            />
            <TabPanel value="timeline" tabIndex={-1} className={PANEL}>
              <TimelineView run={run} selected={node} onSelect={select} />
            </TabPanel>
            <TabPanel value="events" tabIndex={-1} className={PANEL}>
              <EventList run={run} position={position} onSeek={seek} />
            </TabPanel>
            <TabPanel value="jobs" className="min-h-0 flex-1 overflow-y-auto bg-page p-3 -outline-offset-2">
              <JobsTable runId={id} />
            </TabPanel>
          </Tabs>
        </div>
        <SidePanel run={run} listed={listed} selected={node} actions={actions} onClose={() => select()} />
      </div>
    </div>
  );
}

export function RunPage(): ReactNode {
  const { runId } = useParams({ from: '/runs/$runId' });
  const { run, error } = useRun(runId);
  const found = useQuery(trpc.runs.list.queryOptions({ ids: [runId] }));
  const listed = found.data?.runs[0];
  if (run && listed) return <OpenRun key={runId} run={run} listed={listed} />;
  if (error || found.error) return <RunUnavailable error={error ?? found.error} />;
  return found.data && !listed ? <RunUnavailable /> : <Spinner />;
}
