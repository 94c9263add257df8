import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, trpc } from '../../api/client.ts';
import type { ListedRun } from '../run-labels.tsx';
import type { RunsSearch } from '../search.ts';
import { filterOf } from './filter.ts';

export interface Selection {
  /** The page as it was when the first run was ticked. Its rows stay current, but none comes or goes under the pointer. */
  held: ListedRun[];
  ids: ReadonlySet<string>;
  /** All runs that match the filters and were accepted before this time. */
  allUntil?: number;
}

interface RunPage {
  runs: ListedRun[] | undefined;
  error: unknown;
  refetch(): void;
  selection: Selection | undefined;
  select(ids: string[], allUntil?: number): void;
  newer: (() => void) | undefined;
  older: (() => void) | undefined;
}

/** One page of the runs that an address asks for. Another address begins at its first page, with nothing selected. */
export function useRunPage(search: RunsSearch): RunPage {
  const address = JSON.stringify(search);
  const [place, setPlace] = useState<{ address: string; cursors: string[]; selection?: Selection }>();
  if (place && place.address !== address) setPlace(undefined);
  const { cursors = [], selection } = place ?? {};
  const cursor = cursors.at(-1);

  const page = useQuery({
    // Keyed by the address, since "the last hour" is another filter every moment.
    queryKey: [...trpc.runs.list.pathKey(), address, cursor],
    queryFn: () => api.runs.list.query({ ...filterOf(search), cursor }),
    placeholderData: keepPreviousData,
    enabled: !selection,
  });
  const heldIds = selection?.held.map(({ id }) => id);
  const held = useQuery(trpc.runs.list.queryOptions({ ids: heldIds }, { enabled: !!selection, gcTime: 0 }));
  const runs = selection ? (held.data?.runs ?? selection.held) : page.data?.runs;

  const next = page.data?.nextCursor;
  const turnTo = (to: string[]) => () => page.isPlaceholderData || setPlace({ address, cursors: to });
  return {
    runs,
    error: page.error,
    refetch: page.refetch,
    selection,
    select(ids, allUntil) {
      const chosen = { held: selection?.held ?? runs ?? [], ids: new Set(ids), allUntil };
      setPlace({ address, cursors, selection: ids.length > 0 ? chosen : undefined });
    },
    newer: cursor ? turnTo(cursors.slice(0, -1)) : undefined,
    older: next ? turnTo([...cursors, next]) : undefined,
  };
}
