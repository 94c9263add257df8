import type { ReactNode } from 'react';
import { useT } from './locales/index.ts';

/** A person's name. The owner has none of their own until they give an email. */
export function useDisplayName(): (person: { name: string; email: string | null }) => string {
  const t = useT();
  return ({ name, email }) => (email ? name : t('owner'));
}

export function Avatar({ name }: { name: string }): ReactNode {
  return (
    <span
      aria-hidden
      className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase"
    >
      {[...name][0]}
    </span>
  );
}
