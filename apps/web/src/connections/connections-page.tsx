import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useReducer, useState } from 'react';
import { trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Page } from '../ui/page.tsx';
import { ErrorState, Notice, Spinner } from '../ui/states.tsx';
import { ConnectionDialog, type Start } from './connection-dialog.tsx';
import { ConnectionRow } from './connection-row.tsx';
import { DefaultModels } from './default-models.tsx';
import { type Connection, freeName, type Preset } from './draft.ts';
import { KeptVoices } from './kept-voices.tsx';
import { useT } from './locales/index.ts';
import { FoundKeys, PresetGrid } from './presets.tsx';
import { Section } from './section.tsx';

const REFRESH_MS = 3000;

export function ConnectionsPage(): ReactNode {
  const t = useT();
  const [dialog, setDialog] = useState<'presets' | Start>();
  const [added, onAdded] = useReducer((count: number) => count + 1, 0);
  const choices = useQuery(trpc.connections.choices.queryOptions());
  const mayChange = choices.data?.mayChange === true;
  const list = useQuery(
    trpc.connections.list.queryOptions(undefined, { enabled: mayChange, refetchInterval: REFRESH_MS }),
  );

  const awaited = mayChange ? list : choices;
  if (!choices.data || !awaited.data) {
    return (
      <Page title={t('title')} description={t('description')}>
        {awaited.error ? <ErrorState error={awaited.error} onRetry={awaited.refetch} /> : <Spinner />}
      </Page>
    );
  }

  const { connections = [], presets = [] } = list.data ?? {};
  const takenNames = connections.map(({ name }) => name);
  const isFirst = mayChange && connections.length === 0;
  const close = (): void => setDialog(undefined);
  const add = (preset: Preset): void =>
    setDialog({
      ...preset,
      isNew: true,
      title: t('addNamed', { name: preset.label }),
      name: freeName(preset.id, takenNames),
    });
  function edit({ type, address, ...rest }: Connection): void {
    if (type !== 'command') setDialog({ ...rest, type, isNew: false, title: t('edit', rest), baseUrl: address });
  }

  const addButton = (
    <Button variant="primary" icon={Plus} onClick={() => setDialog('presets')}>
      {t('add')}
    </Button>
  );
  return (
    <Page title={t('title')} description={t('description')} actions={mayChange && !isFirst && addButton}>
      {!mayChange && <Notice>{t('adminsOnly')}</Notice>}
      <FoundKeys presets={presets} connections={connections} onAdded={onAdded} />
      {connections.length > 0 && (
        <ul aria-label={t('title')} className="card divide-y">
          {connections.map((connection) => (
            <ConnectionRow key={connection.name} connection={connection} onEdit={() => edit(connection)} />
          ))}
        </ul>
      )}
      {isFirst ? (
        <Section title={t('firstTitle')} help={t('firstHelp')}>
          <PresetGrid presets={presets} onPick={add} />
        </Section>
      ) : (
        <DefaultModels choices={choices.data} added={added} />
      )}
      <KeptVoices />
      {dialog === 'presets' && (
        <Dialog size="lg" title={t('add')} onClose={close}>
          <PresetGrid presets={presets} onPick={add} />
        </Dialog>
      )}
      {typeof dialog === 'object' && (
        <ConnectionDialog start={dialog} presets={presets} takenNames={takenNames} onAdded={onAdded} onClose={close} />
      )}
    </Page>
  );
}
