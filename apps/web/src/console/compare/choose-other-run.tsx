import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { SearchInput } from '../../ui/input.tsx';
import { RelativeTime } from '../../ui/relative-time.tsx';
import { ErrorState, Spinner } from '../../ui/states.tsx';
import { filterOf } from '../list/filter.ts';
import { useT } from '../locales/index.ts';
import { DryBadge, type ListedRun, ListedStatus, shortId } from '../run-labels.tsx';

const OFFERED = 20;

/** Offers the latest runs of the same workflow, and any other run by its id. */
export function ChooseOtherRun({ run, onClose }: { run: ListedRun; onClose: () => void }): ReactNode {
  const t = useT();
  const [search, setSearch] = useState('');
  const filter = filterOf(search.trim() ? { search } : { workflowId: run.workflowId ?? undefined });
  const { data, error, refetch } = useQuery(
    trpc.runs.list.queryOptions({ ...filter, limit: OFFERED }, { placeholderData: keepPreviousData }),
  );
  const others = data?.runs.filter(({ id }) => id !== run.id);
  return (
    <Dialog title={t('compareWith')} size="md" onClose={onClose}>
      <SearchInput
        label={t('searchById')}
        maxLength={200}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {!others && (error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />)}
      {others?.length === 0 && <p className="py-6 text-center text-muted">{t(search ? 'noMatch' : 'noOtherRun')}</p>}
      <ul className="-mx-2 empty:hidden">
        {others?.map((other) => (
          <li key={other.id}>
            <Link
              to="/runs/$runId/compare/$otherId"
              // The older run goes on the left.
              params={other.id < run.id ? { runId: other.id, otherId: run.id } : { runId: run.id, otherId: other.id }}
              className="flex h-9 items-center gap-2 rounded-lg px-2 hover:bg-hover"
            >
              <span className="w-24 shrink-0">
                <ListedStatus run={other} />
              </span>
              <span className="truncate font-medium">{other.workflowName || t('untitled')}</span>
              {other.dryRun && <DryBadge />}
              <code className="ml-auto text-xs text-muted">{shortId(other.id)}</code>
              <span className="w-26 shrink-0 text-right text-xs text-muted">
                <RelativeTime at={other.createdAt} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
