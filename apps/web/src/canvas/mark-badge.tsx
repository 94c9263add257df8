import { Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import type { Mark } from './card.ts';
import { useT } from './locales/index.ts';

const LOOKS = { added: ['ok', Plus], removed: ['danger', Minus], changed: ['warn', Pencil] } as const;

/** How something differs between two versions. */
export function MarkBadge({ mark, count }: { mark: Mark; count?: number }): ReactNode {
  const [tone, icon] = LOOKS[mark];
  return (
    <Badge tone={tone} icon={icon}>
      {useT()(`mark.${mark}`)} {count}
    </Badge>
  );
}
