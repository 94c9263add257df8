/** Each role may do all that the ones before it may. */
export const ROLES = ['viewer', 'operator', 'editor', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Who makes a request. */
export interface Actor {
  /** As it shows in run logs and on the audit page. No two people or keys have the same. */
  name: string;
  role: Role;
  /** A person in a browser has one, and an API key has none. */
  session?: { id: string; personId: string };
}

export const hasRole = ({ role }: { role: Role }, needed: Role): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(needed);
