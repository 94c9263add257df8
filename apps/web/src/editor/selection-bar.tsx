import type { ReactNode } from 'react';
import { isNoteId, isTerminal } from '../canvas/ids.ts';
import { CommandButton } from './commands/command-button.tsx';
import { useT } from './locales/index.ts';
import { useView } from './view-store.ts';

/** What can be done with the selection, for those who do not know the keys yet. */
export function SelectionBar(): ReactNode {
  const t = useT();
  const nodes = useView((view) => view.selectedNodes);
  const own = nodes.filter((id) => !isTerminal(id));
  if (own.length === 0) return null;
  return (
    <fieldset aria-label={t('selection')} className="card absolute top-3 right-3 flex items-center p-0.5">
      {own.length > 1 && <span className="px-2 text-xs text-muted">{t('selected', { count: own.length })}</span>}
      {nodes.length === 1 && !own.some(isNoteId) && <CommandButton id="connect" />}
      <CommandButton id="duplicate" />
      <CommandButton id="delete" />
    </fieldset>
  );
}
