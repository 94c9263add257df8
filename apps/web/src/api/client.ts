import { QueryClient } from '@tanstack/react-query';
import { createTRPCClient, httpLink, splitLink, type TRPCLink, wsLink } from '@trpc/client';
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { tap } from '@trpc/server/observable';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import type { AppRouter } from '../../../api/src/api/router.ts';
import { errorCode, isUnreachable } from './errors.ts';
import { goToSignIn } from './sign-in-path.ts';
import { socket, useConnection } from './socket.ts';

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

function signInIfRefused(error: unknown): void {
  if (errorCode(error) === 'UNAUTHORIZED') goToSignIn();
}

const signInLink: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    next(op).pipe(tap({ error: signInIfRefused }));

/** Calls a procedure directly: `await api.workflows.get.query({ id })`. */
export const api = createTRPCClient<AppRouter>({
  links: [
    signInLink,
    splitLink({
      condition: (op) => op.type === 'subscription',
      true: wsLink({ client: socket }),
      false: httpLink({ url: '/trpc' }),
    }),
  ],
});

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, so the browser's idea of being offline says nothing about it.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && isUnreachable(error) },
    mutations: { networkMode: 'always' },
  },
});

/** Options for TanStack Query: `useQuery(trpc.workflows.list.queryOptions())`. */
export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient });

useConnection.subscribe(({ offline }, before) => {
  if (before.offline && !offline) void queryClient.invalidateQueries();
});
