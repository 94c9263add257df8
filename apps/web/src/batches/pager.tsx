import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { useT } from './locales/index.ts';

interface PagerProps<Cursor> {
  /** Where each page after the first began, up to the one that shows. */
  trail: Cursor[];
  next: Cursor | undefined;
  onChange: (trail: Cursor[]) => void;
}

export function Pager<Cursor>({ trail, next, onChange }: PagerProps<Cursor>): ReactNode {
  const t = useT();
  if (trail.length === 0 && next === undefined) return null;
  return (
    <div className="flex justify-center gap-2">
      <Button icon={ChevronLeft} disabled={trail.length === 0} onClick={() => onChange(trail.slice(0, -1))}>
        {t('previous')}
      </Button>
      <Button disabled={next === undefined} onClick={() => next !== undefined && onChange([...trail, next])}>
        {t('next')}
        <ChevronRight />
      </Button>
    </div>
  );
}
