import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, trpc } from '../../api/client.ts';
import { formatCost, formatDuration, formatNumber } from '../../ui/format.ts';
import { Select } from '../../ui/input.tsx';
import { Page } from '../../ui/page.tsx';
import { EmptyState, ErrorState, Spinner } from '../../ui/states.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../../ui/tabs.tsx';
import { useT } from '../locales/index.ts';
import { DryBadge } from '../run-labels.tsx';
import { overviewSearch, type RunsSearch, SPANS, type Span } from '../search.ts';
import { WorkflowSelect } from '../workflow-select.tsx';
import { Breakdown, failureRate } from './breakdown.tsx';
import { Chart, type Measure } from './chart.tsx';
import { edgesOf } from './periods.ts';
import { forCharts, meanMs, type Slice, seriesOf, sum } from './series.ts';

const REFRESH_MS = 15_000;

interface Question {
  span: Span;
  by: 'workflow' | 'model';
  filter: { workflowId?: string; dryRun: boolean };
}

/** An answer comes with its question, since the last one stays on screen while the next is loading. */
interface Sums extends Question {
  edges: number[];
  slices: Slice[];
}

const useSums = (question: Question): UseQueryResult<Sums> =>
  useQuery({
    queryKey: [...trpc.runs.overview.pathKey(), question],
    async queryFn() {
      const { span, by, filter } = question;
      const edges = edgesOf(span, new Date());
      return { ...question, edges, slices: await api.runs.overview.query({ ...filter, by, edges }) };
    },
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });

function Figures({ sums: { span, by, edges, filter, slices } }: { sums: Sums }): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const byModel = by === 'model';
  // Only the calls say how much of the cost is not known.
  const { unpriced } = sum(useSums({ span, by: 'model', filter }).data?.slices ?? []);
  const series = seriesOf(slices, edges.length - 1).map((one) => ({
    ...one,
    name: one.key ? one.name || t('untitled') : t('unsavedWorkflows'),
  }));
  if (series.length === 0) {
    const help = t(filter.dryRun ? (byModel ? 'dryCallsNone' : 'tryLonger') : 'dryCountedApart');
    return (
      <EmptyState
        className="card"
        icon={ChartColumn}
        title={t(byModel ? 'noCallsThen' : 'noRunsThen')}
        description={help}
      />
    );
  }

  const total = sum(series.map((one) => one.total));
  const measures: (Measure & { status?: RunsSearch['status'] })[] = [
    { title: t(byModel ? 'calls' : 'runCount'), unit: 'count', of: ({ count }) => count, format: formatNumber },
    {
      title: t('failures'),
      unit: 'count',
      of: ({ failed }) => failed,
      format: formatNumber,
      note: t('ofAll', { share: failureRate(total) }),
      status: 'FAILED',
    },
    {
      title: t('meanDuration'),
      unit: 'ms',
      of: meanMs,
      format: formatDuration,
      note: t('ofCompleted'),
      isAverage: true,
      status: 'COMPLETED',
    },
    {
      title: t('cost'),
      unit: 'usd',
      of: ({ costUsd, priced }) => (priced > 0 ? costUsd : undefined),
      format: formatCost,
      note: unpriced > 0 ? t('unpriced', { count: unpriced }) : t('tokenCount', { count: total.tokens }),
    },
  ];
  const charted = forCharts(series, t('others'));
  const openRuns = (status: RunsSearch['status']) => (period: number) =>
    navigate({ to: '/runs', search: { ...filter, status, since: edges[period], until: edges[period + 1] } });

  return (
    <>
      <div className="grid gap-3 lg:grid-cols-2">
        {measures.map(({ status, ...measure }) => (
          <Chart
            key={span + measure.title}
            measure={measure}
            series={charted}
            span={span}
            edges={edges}
            onOpen={byModel ? undefined : openRuns(status)}
          />
        ))}
      </div>
      <Breakdown series={series} byModel={byModel} runs={{ ...filter, since: edges[0] }} />
    </>
  );
}

export function OverviewPage(): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const search = useSearch({ from: '/overview' });
  const { last: span = 'day', workflowId, dryRun = false, by = 'workflow' } = search;
  const show = (change: object): void =>
    void navigate({ to: '/overview', search: overviewSearch({ ...search, ...change }) });
  const { data, error, refetch } = useSums({ span, by, filter: { workflowId, dryRun } });

  return (
    <Page
      title={t('overview')}
      actions={
        <>
          {dryRun && <DryBadge />}
          <WorkflowSelect value={workflowId} onChange={(id) => show({ workflowId: id })} />
          <Select
            aria-label={t('dryOrReal')}
            className="w-32"
            value={String(dryRun)}
            onChange={(event) => show({ dryRun: event.target.value === 'true' })}
          >
            <option value="false">{t('realRuns')}</option>
            <option value="true">{t('dryRuns')}</option>
          </Select>
          <Select
            aria-label={t('time')}
            className="w-36"
            value={span}
            onChange={(event) => show({ last: event.target.value })}
          >
            {SPANS.map((choice) => (
              <option key={choice} value={choice}>
                {t(`last.${choice}`)}
              </option>
            ))}
          </Select>
        </>
      }
    >
      <Tabs value={by} className="-mt-2" onValueChange={(chosen) => show({ by: chosen })}>
        <TabList>
          <Tab value="workflow">{t('byWorkflow')}</Tab>
          <Tab value="model">{t('byModel')}</Tab>
        </TabList>
        <TabPanel value={by} tabIndex={-1} className="flex flex-col gap-3 pt-3 outline-none">
          {data ? (
            <Figures sums={data} />
          ) : error ? (
            <ErrorState className="card" error={error} onRetry={refetch} />
          ) : (
            <Spinner />
          )}
        </TabPanel>
      </Tabs>
    </Page>
  );
}
