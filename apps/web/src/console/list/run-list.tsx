import { Link } from '@tanstack/react-router';
import { Activity, ChevronLeft, ChevronRight, CircleCheck, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, buttonClass } from '../../ui/button.tsx';
import { EmptyState, ErrorState, Spinner } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { Checkbox } from '../../ui/toggle.tsx';
import { useT } from '../locales/index.ts';
import type { RunsSearch } from '../search.ts';
import type { Target } from './actions.ts';
import { filterOf, isNarrowed } from './filter.ts';
import { RunRow } from './run-row.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { useAction } from './use-action.tsx';
import { useRunPage } from './use-run-page.ts';

function NoRuns({ search, isLaterPage }: { search: RunsSearch; isLaterPage: boolean }): ReactNode {
  const t = useT();
  if (isLaterPage || isNarrowed(search)) {
    const help = search.search && t('noMatchHelp');
    return <EmptyState className="card" icon={SearchX} tone="neutral" title={t('noMatch')} description={help} />;
  }
  if (search.view) {
    return (
      <EmptyState className="card" icon={CircleCheck} tone="ok" title={t('allClear')} description={t('allClearHelp')} />
    );
  }
  return (
    <EmptyState className="card" icon={Activity} title={t('noRuns')} description={t('noRunsHelp')}>
      <Link to="/" className={buttonClass({ variant: 'primary' })}>
        {t('openWorkflows')}
      </Link>
    </EmptyState>
  );
}

export function RunList({ search }: { search: RunsSearch }): ReactNode {
  const t = useT();
  const { runs, error, refetch, selection, select, newer, older } = useRunPage(search);
  const { request, busy, dialog } = useAction(() => select([]));
  if (!runs) return error ? <ErrorState className="card" error={error} onRetry={refetch} /> : <Spinner />;

  const chosen = runs.filter(({ id }) => selection?.ids.has(id));
  const chosenIds = chosen.map(({ id }) => id);
  const isWholePage = chosen.length === runs.length;
  const allUntil = selection?.allUntil;
  function target(): Target {
    if (allUntil === undefined) return { runs: chosen };
    return { filter: { ...filterOf(search), until: Math.min(allUntil, search.until ?? allUntil) } };
  }

  return (
    <>
      {runs.length === 0 ? (
        <NoRuns search={search} isLaterPage={!!newer} />
      ) : (
        <Table aria-label={t('runs')} className="min-w-3xl table-fixed">
          <thead>
            <tr>
              <th className="w-8 pr-0!">
                <Checkbox
                  aria-label={t('selectPage')}
                  className="align-middle"
                  checked={isWholePage}
                  onCheckedChange={(all) => select(all ? runs.map(({ id }) => id) : [])}
                />
              </th>
              <th className="w-30">{t('state')}</th>
              <th>{t('workflow')}</th>
              <th className="w-22">{t('id')}</th>
              <th className="w-30">{t('started')}</th>
              <th className="w-22 text-right!">{t('duration')}</th>
              <th className="w-24 text-right!">{t('cost')}</th>
              <th className="w-19">
                <span className="sr-only">{t('actions')}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => (
              <RunRow
                key={run.id}
                run={run}
                busy={busy}
                selected={chosenIds.includes(run.id)}
                onSelect={(on) => select(on ? [...chosenIds, run.id] : chosenIds.filter((id) => id !== run.id))}
                onAct={(name) => request(name, { runs: [run] })}
              />
            ))}
          </tbody>
        </Table>
      )}
      {(newer || older) && (
        <div className="flex justify-end gap-2">
          <Button icon={ChevronLeft} disabled={!newer} onClick={newer}>
            {t('newer')}
          </Button>
          <Button disabled={!older} onClick={older}>
            {t('older')}
            <ChevronRight />
          </Button>
        </div>
      )}
      {selection && (
        <SelectionBar
          runs={chosen}
          isAll={allUntil !== undefined}
          busy={busy}
          onSelectAll={
            isWholePage && (newer || older) && allUntil === undefined ? () => select(chosenIds, Date.now()) : undefined
          }
          onAct={(name) => request(name, target())}
          onClear={() => select([])}
        />
      )}
      {dialog}
    </>
  );
}
