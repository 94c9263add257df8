/** Each role may do all that the ones before it may. */
export const ROLES = ['viewer', 'operator', 'editor', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Who makes a request. */
export interface Actor {
  /** As it shows in run logs. */
  name: string;
  role: Role;
}

export const hasRole = (actor: Actor, needed: Role): boolean => ROLES.indexOf(actor.role) >= ROLES.indexOf(needed);
