import { useMutation } from '@tanstack/react-query';
import { Lock, Pencil, PlugZap, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Notice } from '../ui/states.tsx';
import { toast } from '../ui/toast.tsx';
import { CapabilityBadge } from './capabilities.tsx';
import type { Connection } from './draft.ts';
import { useT } from './locales/index.ts';
import { TestResult } from './test-result.tsx';
import { refreshConnections } from './use-choices.ts';

function RemoveDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const t = useT();
  const remove = useMutation(
    trpc.connections.remove.mutationOptions({
      onSuccess: () => toast(t('removed', { name })),
      onSettled: refreshConnections,
    }),
  );
  return (
    <ConfirmDialog
      danger
      title={t('removeTitle', { name })}
      description={t('removeHelp')}
      action={t('confirmRemove')}
      sending={remove}
      onSubmit={() => remove.mutate({ name })}
      onClose={onClose}
    />
  );
}

export function ConnectionRow({ connection, onEdit }: { connection: Connection; onEdit: () => void }): ReactNode {
  const t = useT();
  const [removing, setRemoving] = useState(false);
  const test = useMutation(trpc.connections.test.mutationOptions());
  const { name, type, address, capabilities, readOnly, hasKey, keyVariable, fault, requestsPerMinute, calls } =
    connection;
  const facts = [
    address,
    type !== 'command' && (keyVariable ? t('keyFrom', { variable: keyVariable }) : t(hasKey ? 'keySaved' : 'noKey')),
    t('atOnce', { count: connection.maxConcurrent }),
    requestsPerMinute && t('perMinute', { count: requestsPerMinute }),
  ];
  function edit(): void {
    test.reset();
    onEdit();
  }
  return (
    <li aria-label={name} className="flex flex-col gap-2 px-4 py-3">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <div className="flex flex-wrap items-center gap-1.5">
            <span className="font-semibold wrap-anywhere">{name}</span>
            <span className="mr-1.5 text-muted">{type}</span>
            {capabilities.map((capability) => (
              <CapabilityBadge key={capability} capability={capability} />
            ))}
            {calls.running + calls.waiting > 0 && <Badge tone="info">{t('busy', calls)}</Badge>}
          </div>
          <p className="mt-0.5 text-xs wrap-anywhere text-muted">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        {readOnly ? (
          <Badge icon={Lock} title={t('configFileHelp')}>
            {t('configFile')}
          </Badge>
        ) : (
          <div className="flex">
            <IconButton icon={Pencil} label={t('edit', { name })} onClick={edit} />
            <IconButton icon={Trash2} label={t('remove', { name })} onClick={() => setRemoving(true)} />
          </div>
        )}
        <Button icon={PlugZap} busy={test.isPending} onClick={() => test.mutate({ name })}>
          {t('test')}
        </Button>
      </div>
      {fault ? <Notice tone="warn">{fault}</Notice> : <TestResult test={test} />}
      {removing && <RemoveDialog name={name} onClose={() => setRemoving(false)} />}
    </li>
  );
}
