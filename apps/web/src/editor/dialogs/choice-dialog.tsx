import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../ui/dialog.tsx';
import { matcher } from '../../ui/search.ts';
import { useT } from '../locales/index.ts';
import { closeDialog } from './dialog-store.ts';

export interface Choice {
  key: string;
  group: string;
  icon: ReactNode;
  label: string;
  help?: string;
  /** Further words that find it. */
  words?: string;
  aside?: ReactNode;
  run(): void;
}

/** A workflow may have thousands of nodes, and typing narrows them faster than scrolling does. */
const MOST_IN_GROUP = 30;

/** Those that match by their label come before those that match only by other words. */
function search(choices: Choice[], query: string): Map<string, Choice[]> {
  const matches = matcher(query);
  const byLabel = choices.filter(({ label }) => matches(label));
  const byWords = query.trim()
    ? choices.filter(({ label, words }) => !matches(label) && matches(`${label} ${words ?? ''}`))
    : [];
  const groups = new Map<string, Choice[]>();
  for (const choice of [...byLabel, ...byWords]) {
    const group = groups.get(choice.group) ?? [];
    if (group.length < MOST_IN_GROUP) groups.set(choice.group, [...group, choice]);
  }
  return groups;
}

/** A list to search and pick one thing from. */
export function ChoiceDialog({ title, choices }: { title: string; choices: Choice[] }): ReactNode {
  const t = useT();
  const [query, setQuery] = useState('');
  const groups = search(choices, query);
  return (
    <Dialog bare size="md" title={title} onClose={closeDialog}>
      <Command label={title} shouldFilter={false} vimBindings={false} loop className="flex min-h-0 flex-col">
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="text-faint" />
          <Command.Input
            value={query}
            onValueChange={setQuery}
            placeholder={title}
            className="h-12 flex-1 text-base outline-none"
          />
        </div>
        <Command.List label={title} className="max-h-104 scroll-py-8 overflow-y-auto p-1.5">
          {[...groups].map(([group, found]) => (
            <Command.Group key={group} heading={<div className="eyebrow px-2.5 pt-2 pb-1">{group}</div>}>
              {found.map(({ key, icon, label, help, aside, run }) => (
                <Command.Item
                  key={key}
                  value={key}
                  onSelect={() => {
                    closeDialog();
                    run();
                  }}
                  className="flex min-h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1 text-muted data-[selected=true]:bg-hover"
                >
                  {icon}
                  <span className="max-w-full shrink-0 truncate text-ink">{label}</span>
                  <span className="min-w-0 flex-1 truncate text-xs">{help}</span>
                  {aside}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups.size === 0 && (
          <p role="status" className="px-4 pt-3 pb-6 text-center text-muted">
            {t('nothingFound')}
          </p>
        )}
      </Command>
    </Dialog>
  );
}
