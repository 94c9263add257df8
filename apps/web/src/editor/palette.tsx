import { definitionOf, type Family, KINDS } from '@weir/core';
import { type ReactNode, useState } from 'react';
import { KindIcon, kindText } from '../canvas/kind-look.tsx';
import { useLanguage } from '../i18n/language.ts';
import { SearchInput } from '../ui/input.tsx';
import { matcher } from '../ui/search.ts';
import { Tooltip } from '../ui/tooltip.tsx';
import { addNodeOfKind } from './commands/add-node.ts';
import { kindWords } from './kind-search.ts';
import { useT } from './locales/index.ts';

export const KIND_DRAG_TYPE = 'application/x-weir-kind';

const FAMILIES: Family[] = ['ai', 'transform', 'control'];

/** Every kind of node, to drag onto the canvas or to click. */
export function Palette(): ReactNode {
  const t = useT();
  const language = useLanguage();
  const [query, setQuery] = useState('');
  const matches = matcher(query);
  const found = KINDS.filter((kind) => matches(kindWords(kind, language)));

  return (
    <aside aria-label={t('palette')} className="flex w-48 shrink-0 flex-col border-r bg-surface">
      <SearchInput
        label={t('palette.search')}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        className="m-2.5 mb-0"
      />
      <div className="overflow-y-auto px-1.5 pb-2">
        {FAMILIES.map((family) => {
          const kinds = found.filter((kind) => definitionOf(kind).family === family);
          if (kinds.length === 0) return null;
          return (
            <section key={family}>
              <h2 className="eyebrow px-2 pt-3 pb-1">{t(`family.${family}`)}</h2>
              {kinds.map((kind) => (
                <Tooltip key={kind} side="right" content={kindText(kind, language).help}>
                  <button
                    type="button"
                    draggable
                    data-kind={kind}
                    onDragStart={({ dataTransfer }) => dataTransfer.setData(KIND_DRAG_TYPE, kind)}
                    onClick={() => addNodeOfKind(kind)}
                    className="flex h-8 w-full cursor-grab items-center gap-2 rounded-lg px-1.5 text-left -outline-offset-2 hover:bg-hover"
                  >
                    <KindIcon kind={kind} className="size-6" />
                    <span className="truncate">{kindText(kind, language).label}</span>
                  </button>
                </Tooltip>
              ))}
            </section>
          );
        })}
        {found.length === 0 && <p className="p-3 text-muted">{t('nothingFound')}</p>}
      </div>
    </aside>
  );
}
