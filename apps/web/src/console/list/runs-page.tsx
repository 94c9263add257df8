import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { CalendarClock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan } from '../../accounts/session.ts';
import { trpc } from '../../api/client.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../../ui/tabs.tsx';
import { Switch } from '../../ui/toggle.tsx';
import { useT } from '../locales/index.ts';
import type { RunsSearch } from '../search.ts';
import { useLiveRefresh } from '../use-live-refresh.ts';
import { RetentionDialog } from './retention-dialog.tsx';
import { RunFilters } from './run-filters.tsx';
import { RunList } from './run-list.tsx';

/** The server stops counting at a thousand. */
const formatCount = (count: number): string => (count > 999 ? '999+' : formatNumber(count));

export function RunsPage(): ReactNode {
  const t = useT();
  const search = useSearch({ from: '/runs' });
  const navigate = useNavigate();
  const [isLive, setLive] = useState(true);
  const [editsRetention, setEditsRetention] = useState(false);
  const isAdmin = useCan('admin');
  const counts = useQuery(trpc.runs.counts.queryOptions()).data;
  const policy = useQuery(trpc.retention.get.queryOptions()).data;
  useLiveRefresh(isLive);

  function show(next: RunsSearch): void {
    // Going back should not retrace each key.
    const isTyping = (['search', 'since', 'until'] as const).some((name) => next[name] !== search[name]);
    void navigate({ to: '/runs', search: next, replace: isTyping });
  }
  const view = search.view ?? 'all';
  const needed = counts ? counts.approvals + counts.failures : 0;
  const activity =
    counts && counts.running + counts.queued > 0
      ? t('activity', { running: formatCount(counts.running), queued: formatCount(counts.queued) })
      : t('idle');
  const kept = policy?.days ? ` ${t('keptFor', { count: policy.days })}` : '';

  return (
    <Page
      title={t('runs')}
      description={counts ? activity + kept : '\u00a0'}
      actions={
        <>
          <Switch label={t('live')} className="mr-2" checked={isLive} onCheckedChange={setLive} />
          {isAdmin && (
            <Button icon={CalendarClock} disabled={!policy} onClick={() => setEditsRetention(true)}>
              {t('retention')}
            </Button>
          )}
        </>
      }
    >
      <Tabs
        value={view}
        className="-mt-2"
        onValueChange={(chosen) => show({ ...search, view: chosen === 'needs-you' ? chosen : undefined })}
      >
        <TabList>
          <Tab value="all">{t('allRuns')}</Tab>
          <Tab value="needs-you">
            {t('needsYou')}
            {needed > 0 && <Badge tone="warn">{formatCount(needed)}</Badge>}
          </Tab>
        </TabList>
        <TabPanel value={view} tabIndex={-1} className="flex flex-col gap-3 pt-3 outline-none">
          <RunFilters search={search} onChange={show} />
          <RunList search={search} />
        </TabPanel>
      </Tabs>
      {editsRetention && policy && <RetentionDialog saved={policy.days} onClose={() => setEditsRetention(false)} />}
    </Page>
  );
}
