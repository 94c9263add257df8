import type { ReactNode } from 'react';
import type { Role } from '../../../api/src/accounts/actor.ts';
import { useCan } from './session.ts';

/** Shows its content to that role and those above it. */
export function ForRole({ least, children }: { least: Role; children: ReactNode }): ReactNode {
  return useCan(least) && children;
}
