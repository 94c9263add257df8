import { queryOptions, useQuery } from '@tanstack/react-query';
import { hasRole, type Role } from '../../../api/src/accounts/actor.ts';
import { queryClient } from '../api/client.ts';
import { goToSignIn } from '../api/sign-in-path.ts';
import { socket } from '../api/socket.ts';
import { auth, type Me } from './auth-client.ts';

const sessionQuery = queryOptions({
  queryKey: ['session'],
  staleTime: Number.POSITIVE_INFINITY,
  retry: false,
  async queryFn() {
    const me = await auth.me();
    if (!me) goToSignIn();
    return me;
  },
});

export const refreshMe = (): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: sessionQuery.queryKey }, { cancelRefetch: false });

// The server cuts the socket of a person who is signed out or given another role.
socket.connectionState.subscribe({ next: ({ error }) => void (error && refreshMe()) });

/** Who is signed in, once that is known. */
export const useMe = (): Me | undefined => useQuery(sessionQuery).data ?? undefined;

export const useRole = (): Role | undefined => useMe()?.role;

// The server has the last word, so no page waits for the role: until it is known, everything is offered.
const allows = (me: Me | null | undefined, role: Role): boolean => !me || hasRole(me, role);

/** Whether to offer what takes this role. */
export const useCan = (role: Role): boolean => allows(useMe(), role);

/** `useCan` for code outside components. */
export const can = (role: Role): boolean => allows(queryClient.getQueryData(sessionQuery.queryKey), role);
