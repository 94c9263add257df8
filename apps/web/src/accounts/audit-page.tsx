import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { SearchInput } from '../ui/input.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { Switch } from '../ui/toggle.tsx';
import { AccessPage } from './access-page.tsx';
import { AuditRow } from './audit-row.tsx';
import { useT } from './locales/index.ts';

function Entries(filter: { actor: string; runs: boolean }): ReactNode {
  const t = useT();
  const { data, error, refetch, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery(
    trpc.audit.list.infiniteQueryOptions(filter, {
      getNextPageParam: ({ nextCursor }) => nextCursor,
      placeholderData: keepPreviousData,
    }),
  );
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />;
  const entries = data.pages.flatMap((page) => page.entries);
  if (entries.length === 0) {
    return <EmptyState className="card" icon={ScrollText} title={t('noEntries')} description={t('noEntriesHelp')} />;
  }
  return (
    <>
      <Table className="table-fixed">
        <thead>
          <tr>
            <th className="w-52">{t('when')}</th>
            <th>{t('who')}</th>
            <th>{t('what')}</th>
            <th className="w-1/3">{t('details')}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <AuditRow key={entry.id} {...entry} />
          ))}
        </tbody>
      </Table>
      {hasNextPage && (
        <Button className="self-center" busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
          {t('showOlder')}
        </Button>
      )}
    </>
  );
}

export function AuditPage(): ReactNode {
  const t = useT();
  const [actor, setActor] = useState('');
  const [runs, setRuns] = useState(true);
  return (
    <AccessPage>
      <div className="flex items-center gap-5">
        <SearchInput
          className="w-72"
          label={t('findActor')}
          maxLength={100}
          value={actor}
          onChange={(event) => setActor(event.target.value)}
        />
        <Switch label={t('showRunStarts')} checked={runs} onCheckedChange={setRuns} />
      </div>
      <Entries actor={actor} runs={runs} />
    </AccessPage>
  );
}
