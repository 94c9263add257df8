import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { toast, toastError } from '../ui/toast.tsx';
import { useCapabilityLabel } from './capabilities.tsx';
import { baseUrlToSave, type Connection, freeName, isSameUrl, type Preset } from './draft.ts';
import { useT } from './locales/index.ts';
import { refreshConnections } from './use-choices.ts';

export function PresetGrid({ presets, onPick }: { presets: Preset[]; onPick: (preset: Preset) => void }): ReactNode {
  const t = useT();
  const labelOf = useCapabilityLabel();
  const other: Preset = {
    id: 'server',
    label: t('otherServer'),
    type: 'openai-compatible',
    baseUrl: '',
    local: true,
    capabilities: [],
  };
  const groups = {
    hosted: presets.filter(({ local }) => !local),
    local: [...presets.filter(({ local }) => local), other],
  };

  // What a compatible server can do is up to that server, so its address says more.
  function summaryOf({ type, baseUrl, capabilities }: Preset): string {
    if (type !== 'openai-compatible') return capabilities.map(labelOf).join(' · ');
    return baseUrl ? new URL(baseUrl).host : t('otherServerHelp');
  }

  return (['hosted', 'local'] as const).map((group) => (
    <section key={group} aria-label={t(group)}>
      <h3 className="eyebrow mb-2">{t(group)}</h3>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(10.5rem,1fr))] gap-2">
        {groups[group].map((preset) => (
          <button
            key={preset.id}
            type="button"
            onClick={() => onPick(preset)}
            className="flex flex-col rounded-lg border bg-surface px-3 py-2 text-left hover:border-accent"
          >
            <span className="block font-medium">{preset.label}</span>
            <span className="block text-xs text-muted">{summaryOf(preset)}</span>
          </button>
        ))}
      </div>
    </section>
  ));
}

interface FoundKeysProps {
  presets: Preset[];
  connections: Connection[];
  onAdded: () => void;
}

/** Offers each service whose key is in the server's environment, and that has no connection yet. */
export function FoundKeys({ presets, connections, onAdded }: FoundKeysProps): ReactNode {
  const t = useT();
  const create = useMutation(
    trpc.connections.create.mutationOptions({
      onError: toastError,
      async onSuccess({ name }) {
        await refreshConnections();
        toast(t('added', { name }));
        onAdded();
      },
    }),
  );
  function connect({ id, type, baseUrl, keyVariable }: Preset): void {
    const name = freeName(
      id,
      connections.map((connection) => connection.name),
    );
    create.mutate({ name, connection: { type, baseUrl: baseUrlToSave(type, baseUrl, presets), keyVariable } });
  }
  const offered = presets.filter(
    ({ keyVariable, baseUrl }) => keyVariable && !connections.some(({ address }) => isSameUrl(address, baseUrl)),
  );
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      {offered.map((preset) => (
        <Notice
          key={preset.id}
          actions={
            <Button size="sm" title={preset.baseUrl} disabled={create.isPending} onClick={() => connect(preset)}>
              {t('connectService', { service: preset.label })}
            </Button>
          }
        >
          {t('keyFound', { variable: preset.keyVariable })}
        </Notice>
      ))}
    </div>
  );
}
