import { type FetchQueryOptions, useQuery } from '@tanstack/react-query';
import { StoredValue } from '@weir/core';
import { type ReactNode, useState } from 'react';
import { api, queryClient } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { formatBytes } from '../ui/format.ts';
import { DraftError } from './draft-input.tsx';
import { useT } from './locales/index.ts';
import { runOfStored } from './stored-runs.ts';

/** Up to this size, looking at a value is asking for it. */
const LOADED_UNASKED_BYTES = 1_000_000;
const KEPT_UNUSED_MS = 60_000;

const storedQuery = ({ sha256 }: StoredValue): FetchQueryOptions<{ value?: unknown }> => ({
  queryKey: ['stored', sha256],
  queryFn: () => api.runs.value.query({ id: runOfStored.get(sha256) ?? '', sha256 }),
  staleTime: 'static',
  gcTime: KEPT_UNUSED_MS,
});

/** A value as JSON, with every large part of it loaded. */
export async function printJson(value: unknown): Promise<string> {
  const parts = new Map<StoredValue, unknown>();
  function fillIn(_key: string, part: unknown): unknown {
    if (!(part instanceof StoredValue)) return part;
    if (!parts.has(part)) parts.set(part, null);
    return parts.get(part);
  }
  // Printing finds the parts to load. Most values have none, and are printed once.
  const text = JSON.stringify(value, fillIn, 2);
  for (const part of parts.keys()) parts.set(part, (await queryClient.fetchQuery(storedQuery(part))).value);
  return parts.size > 0 ? JSON.stringify(value, fillIn, 2) : text;
}

interface StoredProps {
  stored: StoredValue;
  /** Makes it one line of a tree, which loads only when asked. */
  label?: string;
  children: (value: unknown) => ReactNode;
}

/** Loads a value that was too large to travel in a run's events. */
export function Stored({ stored, label, children }: StoredProps): ReactNode {
  const t = useT();
  const [asked, setAsked] = useState<string>();
  const enabled = asked === stored.sha256 || (!label && stored.bytes <= LOADED_UNASKED_BYTES);
  const { data, error, isFetching, refetch } = useQuery({ ...storedQuery(stored), enabled });
  if (data) return children(data.value);
  return (
    <div className={label ? 'pl-4' : 'rounded-lg border bg-surface py-1.5 pr-1.5 pl-2.5'}>
      <div className="flex items-center justify-between gap-2 text-muted">
        {label ?? t('large')}
        <Button
          size="sm"
          busy={isFetching}
          className="font-sans"
          onClick={() => (enabled ? refetch() : setAsked(stored.sha256))}
        >
          {t('loadLarge', { size: formatBytes(stored.bytes) })}
        </Button>
      </div>
      <DraftError error={error ? errorMessage(error) : undefined} />
    </div>
  );
}
