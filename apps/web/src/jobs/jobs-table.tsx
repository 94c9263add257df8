import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CAPABILITIES, type Capability, JOB_STATUSES, type JobStatus } from '@weir/core';
import { ChevronLeft, ChevronRight, SearchX, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { useCapabilityLabel } from '../connections/capabilities.tsx';
import { Button } from '../ui/button.tsx';
import { SearchInput, Select } from '../ui/input.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { useStatusLabel } from '../ui/status-badge.tsx';
import { Table } from '../ui/table.tsx';
import { unitOf } from './figures.tsx';
import { JobDialog } from './job-dialog.tsx';
import { JobHeadings, JobRow, type ListedJob } from './job-row.tsx';
import { useT } from './locales/index.ts';

/** Asking again also shows the jobs of other processes, and costs one short query. A hidden tab does not ask. */
const REFRESH_MS = 1000;

interface Filter {
  search?: string;
  status?: JobStatus;
  capability?: Capability;
}

function Filters({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }): ReactNode {
  const t = useT();
  const statusLabel = useStatusLabel();
  const capabilityLabel = useCapabilityLabel();
  const set = (name: keyof Filter) => (event: { target: { value: string } }) =>
    onChange({ ...filter, [name]: event.target.value || undefined });
  return (
    <div className="flex flex-wrap gap-2">
      <SearchInput
        label={t('search')}
        className="w-64"
        maxLength={200}
        value={filter.search ?? ''}
        onChange={set('search')}
      />
      <Select aria-label={t('status')} className="w-36" value={filter.status ?? ''} onChange={set('status')}>
        <option value="">{t('anyStatus')}</option>
        {JOB_STATUSES.map((status) => (
          <option key={status} value={status}>
            {statusLabel(status)}
          </option>
        ))}
      </Select>
      <Select aria-label={t('kind')} className="w-36" value={filter.capability ?? ''} onChange={set('capability')}>
        <option value="">{t('anyKind')}</option>
        {CAPABILITIES.map((capability) => (
          <option key={capability} value={capability}>
            {capabilityLabel(capability)}
          </option>
        ))}
      </Select>
    </div>
  );
}

/** The jobs of one run, or of all, newest first and live. A row opens its evidence. */
export function JobsTable({ runId }: { runId?: string }): ReactNode {
  const t = useT();
  const [filter, setFilter] = useState<Filter>({});
  const [cursors, setCursors] = useState<string[]>([]);
  const [opened, setOpened] = useState<ListedJob>();
  const { data, error, refetch, isPlaceholderData } = useQuery(
    trpc.jobs.list.queryOptions(
      { ...filter, search: filter.search?.trim() || undefined, runId, before: cursors.at(-1) },
      { placeholderData: keepPreviousData, refetchInterval: REFRESH_MS },
    ),
  );
  function refilter(next: Filter): void {
    setFilter(next);
    setCursors([]);
  }

  const narrowed = cursors.length > 0 || Object.values(filter).some(Boolean);
  const withRun = runId === undefined;
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />;
  const { jobs, next } = data;
  if (jobs.length === 0 && !narrowed && !isPlaceholderData) {
    return (
      <EmptyState
        icon={Send}
        className="card"
        title={t(withRun ? 'empty' : 'emptyRun')}
        description={withRun && t('emptyHelp')}
      />
    );
  }
  return (
    <div className="flex flex-col gap-3">
      <Filters filter={filter} onChange={refilter} />
      {jobs.length === 0 ? (
        <EmptyState icon={SearchX} tone="neutral" className="card" title={t('noMatch')}>
          <Button onClick={() => refilter({})}>{t('clearFilters')}</Button>
        </EmptyState>
      ) : (
        <Table aria-label={t('title')} className="min-w-3xl table-fixed">
          <thead>
            <JobHeadings withRun={withRun} />
          </thead>
          <tbody>
            {jobs.map((job) => (
              <JobRow key={job.id} job={job} withRun={withRun} onOpen={() => setOpened(job)} />
            ))}
          </tbody>
        </Table>
      )}
      {(next || cursors.length > 0) && (
        <div className="flex justify-end gap-2">
          <Button icon={ChevronLeft} disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
            {t('newer')}
          </Button>
          <Button disabled={!next} onClick={() => next && !isPlaceholderData && setCursors([...cursors, next])}>
            {t('older')}
            <ChevronRight />
          </Button>
        </div>
      )}
      {opened && (
        <JobDialog id={opened.id} title={t('jobOf', { unit: unitOf(opened) })} onClose={() => setOpened(undefined)} />
      )}
    </div>
  );
}
