import { definitionOf, type Family, KINDS, type Kind } from '@weir/core';
import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { KindIcon, kindText } from '../canvas/kind-look.tsx';
import { useLanguage } from '../i18n/language.ts';
import { SearchInput } from '../ui/input.tsx';
import { matcher } from '../ui/search.ts';
import { Tooltip } from '../ui/tooltip.tsx';
import { addNodeOfKind } from './commands/add-node.ts';
import { CommandButton } from './commands/command-button.tsx';
import { kindWords } from './kind-search.ts';
import { useT } from './locales/index.ts';
import { useView } from './view-store.ts';

export const KIND_DRAG_TYPE = 'application/x-weir-kind';

const FAMILIES: Family[] = ['ai', 'transform', 'control'];

function KindButton({ kind, named }: { kind: Kind; named: boolean }): ReactNode {
  const { label, help } = kindText(kind, useLanguage());
  const about = (
    <span className="py-0.5">
      <b className="block font-semibold">{label}</b>
      {help}
    </span>
  );
  return (
    <Tooltip side="right" content={about}>
      <button
        type="button"
        draggable
        data-kind={kind}
        onDragStart={({ dataTransfer }) => dataTransfer.setData(KIND_DRAG_TYPE, kind)}
        onClick={() => addNodeOfKind(kind)}
        className="flex h-8 w-full cursor-grab items-center gap-2 rounded-lg px-1.5 text-left -outline-offset-2 hover:bg-hover"
      >
        <KindIcon kind={kind} className="size-6" />
        <span className={named ? 'truncate' : 'sr-only'}>{label}</span>
      </button>
    </Tooltip>
  );
}

/** Every kind of node, to drag onto the canvas or to click. */
export function Palette(): ReactNode {
  const t = useT();
  const language = useLanguage();
  const isOpen = useView((view) => view.paletteOpen);
  const [query, setQuery] = useState('');
  const matches = matcher(isOpen ? query : '');
  const found = KINDS.filter((kind) => matches(kindWords(kind, language)));

  return (
    <aside aria-label={t('palette')} className={clsx('flex shrink-0 flex-col border-r bg-surface', isOpen && 'w-48')}>
      <div className="flex gap-1 px-2 pt-2">
        {isOpen && (
          <SearchInput label={t('palette.search')} value={query} onChange={(event) => setQuery(event.target.value)} />
        )}
        <CommandButton id="togglePalette" />
      </div>
      <div className="relative overflow-y-auto px-1.5 pb-2">
        {FAMILIES.map((family) => {
          const kinds = found.filter((kind) => definitionOf(kind).family === family);
          if (kinds.length === 0) return null;
          return (
            <section key={family} className={clsx(!isOpen && 'mt-2 border-t pt-2')}>
              <h2 className={isOpen ? 'eyebrow px-2 pt-3 pb-1' : 'sr-only'}>{t(`family.${family}`)}</h2>
              {kinds.map((kind) => (
                <KindButton key={kind} kind={kind} named={isOpen} />
              ))}
            </section>
          );
        })}
        {found.length === 0 && <p className="p-3 text-muted">{t('nothingFound')}</p>}
      </div>
    </aside>
  );
}
