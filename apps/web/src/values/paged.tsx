import { type ReactNode, useState } from 'react';
import { useT } from './locales/index.ts';

/** Shows the start of something long, and twice as much each time that `more` is pressed. */
export function usePaged(total: number, first: number): { shown: number; more: ReactNode } {
  const t = useT();
  const [shown, setShown] = useState(first);
  const more = total > shown && (
    <button type="button" className="link w-fit font-sans text-xs" onClick={() => setShown(shown * 2)}>
      {t('showMore', { count: total - shown })}
    </button>
  );
  return { shown, more };
}
