import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorState, Spinner } from '../ui/states.tsx';
import { JobEvidence } from './job-evidence.tsx';

const REFRESH_MS = 1000;

/** Loads one job's evidence, and follows it until the job has ended. */
export function JobDialog({ id, title, onClose }: { id: string; title: string; onClose: () => void }): ReactNode {
  const { data, error, refetch } = useQuery(
    trpc.jobs.get.queryOptions(
      { id },
      { gcTime: 0, refetchInterval: ({ state }) => state.data?.endedAt === null && REFRESH_MS },
    ),
  );
  return (
    <Dialog size="lg" title={title} onClose={onClose}>
      {data ? <JobEvidence job={data} /> : error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />}
    </Dialog>
  );
}
