import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type Outputs, trpc } from '../../api/client.ts';
import { useDocument } from '../document/document-store.ts';

type Workflows = Outputs['workflows'];

/** The open workflow's published versions, newest first. */
export function useVersions(): UseQueryResult<Workflows['versions'], unknown> {
  return useQuery(trpc.workflows.versions.queryOptions({ id: useDocument(({ id }) => id) }));
}

/** A published version never changes, so it is fetched once. */
export function useVersion(version: number | undefined): UseQueryResult<Workflows['version'], unknown> {
  const id = useDocument((document) => document.id);
  return useQuery(trpc.workflows.version.queryOptions(version ? { id, version } : skipToken, { staleTime: Infinity }));
}
