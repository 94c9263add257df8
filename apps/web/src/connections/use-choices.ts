import { useQuery } from '@tanstack/react-query';
import type { Capability } from '@weir/core';
import { type Outputs, queryClient, trpc } from '../api/client.ts';

export type Choices = Outputs['connections']['choices'];

export const useChoices = (): Choices | undefined => useQuery(trpc.connections.choices.queryOptions()).data;

export const connectionsFor = ({ connections }: Choices, capability: Capability): string[] =>
  connections.filter(({ capabilities }) => capabilities.includes(capability)).map(({ name }) => name);

/** Lists of models are only marked stale, since they may be slow and nothing need wait for them. */
export async function refreshConnections(): Promise<void> {
  void queryClient.invalidateQueries(trpc.connections.models.pathFilter());
  await Promise.all([
    queryClient.invalidateQueries(trpc.connections.choices.pathFilter()),
    queryClient.invalidateQueries(trpc.connections.list.pathFilter()),
  ]);
}
