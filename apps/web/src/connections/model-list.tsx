import { useQueries } from '@tanstack/react-query';
import { type Capability, parseModelRef } from '@weir/core';
import { Command } from 'cmdk';
import { Check, Plug, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { errorMessage } from '../ui/error-message.ts';
import { matcher } from '../ui/search.ts';
import { useT } from './locales/index.ts';

/** Some services list hundreds, and typing narrows them faster than scrolling does. */
const MOST_IN_GROUP = 50;

interface ModelListProps {
  capability: Capability;
  /** The names of those that can do this kind of work. */
  connections: string[];
  value: string | undefined;
  emptyLabel: string;
  onPick: (ref: string | undefined) => void;
}

/** What was typed, as `connection/model-id`: as it is if it names a connection, else once for each. */
function typedRefs(typed: string, connections: string[]): string[] {
  const { connection, model } = parseModelRef(typed);
  if (typed.includes('/') && connections.includes(connection)) return model ? [typed] : [];
  return typed ? connections.map((name) => `${name}/${typed}`) : [];
}

export function ModelList({ capability, connections, value, emptyLabel, onPick }: ModelListProps): ReactNode {
  const t = useT();
  const [query, setQuery] = useState('');
  const typed = query.trim();
  const matches = matcher(typed);
  const lists = useQueries({
    queries: connections.map((name) => trpc.connections.models.queryOptions({ name }, { staleTime: 10_000 })),
  });

  const groups = lists.map(({ data, error }, index) => {
    const name = connections[index];
    const suitable = (data?.models ?? []).filter(({ capabilities }) => capabilities?.includes(capability) ?? true);
    const found = suitable
      .map((model) => ({ ...model, ref: `${name}/${model.id}` }))
      .filter(({ ref, label = '' }) => matches(`${ref} ${label}`));
    const note = (): string | undefined => {
      if (!data) return error ? errorMessage(error) : t('loadingModels');
      if (suitable.length === 0) return data.error ?? t('noModelsListed');
      return found.length > MOST_IN_GROUP ? t('moreModels', { count: found.length - MOST_IN_GROUP }) : undefined;
    };
    return { name, shown: found.slice(0, MOST_IN_GROUP), note: note() };
  });
  const listed = new Set(groups.flatMap(({ shown }) => shown.map(({ ref }) => ref)));

  const option = (ref: string | undefined, text: string, aside?: string): ReactNode => (
    <Command.Item
      key={ref ?? '/'}
      value={ref ?? '/'}
      onSelect={() => onPick(ref)}
      className="flex min-h-8 cursor-pointer items-center gap-2 rounded-lg px-2 py-1 data-[selected=true]:bg-hover"
    >
      <span className="min-w-0 wrap-anywhere">{text}</span>
      <span className="min-w-0 flex-1 truncate text-xs text-muted">{aside}</span>
      {ref === value && <Check className="text-accent" />}
    </Command.Item>
  );

  return (
    <Command label={t('searchModels')} shouldFilter={false} vimBindings={false} loop className="flex min-h-0 flex-col">
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="text-faint" />
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder={t('searchModels')}
          className="h-9 min-w-0 flex-1 outline-none"
        />
      </div>
      <Command.List label={t('models')} className="max-h-72 scroll-py-8 overflow-y-auto p-1">
        {!typed && option(undefined, emptyLabel)}
        {groups.map(
          ({ name, shown }) =>
            shown.length > 0 && (
              <Command.Group
                key={name}
                heading={
                  <div className="mt-1 flex items-center gap-1.5 border-t px-2 pt-2 pb-1 text-xs text-muted">
                    <Plug className="size-3" />
                    {name}
                  </div>
                }
              >
                {shown.map(({ ref, id, label }) => option(ref, id, label === id ? undefined : label))}
              </Command.Group>
            ),
        )}
        {typedRefs(typed, connections).map((ref) => !listed.has(ref) && option(ref, t('useTyped', { model: ref })))}
      </Command.List>
      <div role="status" className="flex flex-col gap-1 border-t px-3 py-2 text-xs text-muted empty:hidden">
        {groups.map(
          ({ name, note }) =>
            note && (
              <p key={name} className="line-clamp-4 wrap-anywhere">
                <b className="font-semibold">{name}</b> {note}
              </p>
            ),
        )}
      </div>
    </Command>
  );
}
