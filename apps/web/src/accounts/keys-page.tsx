import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Role } from '../../../api/src/accounts/actor.ts';
import { type Outputs, queryClient, trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { RelativeTime } from '../ui/relative-time.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { AccessPage } from './access-page.tsx';
import { RoleField, TextField } from './fields.tsx';
import { useT } from './locales/index.ts';
import { SecretDialog } from './secret-dialog.tsx';

const onSuccess = (): Promise<void> => queryClient.invalidateQueries(trpc.keys.list.queryFilter());

function NewKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT();
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('operator');
  const create = useMutation(trpc.keys.create.mutationOptions({ onSuccess }));
  if (create.data) {
    return (
      <SecretDialog
        title={t('keyReady')}
        description={t('keyHelp')}
        label={t('key')}
        secret={create.data.key}
        onClose={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      title={t('newKey')}
      action={t('createKey')}
      sending={create}
      onSubmit={() => create.mutate({ name, role })}
      onClose={onClose}
    >
      <TextField label={t('keyName')} hint={t('keyNameHint')} maxLength={100} value={name} onChange={setName} />
      <RoleField value={role} onChange={setRole} />
    </ConfirmDialog>
  );
}

function KeyRow({ id, name, ending, role, createdBy, lastUsedAt }: Outputs['keys']['list']['keys'][number]): ReactNode {
  const t = useT();
  const [revoking, setRevoking] = useState(false);
  const revoke = useMutation(trpc.keys.revoke.mutationOptions({ onSuccess }));
  return (
    <tr>
      <td className="truncate font-medium">{name}</td>
      <td className="font-mono text-xs text-muted">weir_…{ending}</td>
      <td>{t(`role.${role}`)}</td>
      <td className="truncate text-muted">{createdBy}</td>
      <td className="text-muted">{lastUsedAt ? <RelativeTime at={lastUsedAt} /> : t('never')}</td>
      <td className="text-right">
        <Button size="sm" onClick={() => setRevoking(true)}>
          {t('revoke')}
        </Button>
        {revoking && (
          <ConfirmDialog
            danger
            title={t('revokeTitle', { name })}
            description={t('revokeHelp')}
            action={t('revoke')}
            sending={revoke}
            onSubmit={() => revoke.mutate({ id })}
            onClose={() => setRevoking(false)}
          />
        )}
      </td>
    </tr>
  );
}

function KeyList(): ReactNode {
  const t = useT();
  const { data, error, refetch } = useQuery(trpc.keys.list.queryOptions());
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />;
  if (data.keys.length === 0) {
    return <EmptyState className="card" icon={KeyRound} title={t('noKeys')} description={t('noKeysHelp')} />;
  }
  return (
    <Table className="table-fixed">
      <thead>
        <tr>
          <th>{t('keyName')}</th>
          <th className="w-32">{t('key')}</th>
          <th className="w-28">{t('role')}</th>
          <th>{t('createdBy')}</th>
          <th className="w-36">{t('lastUsed')}</th>
          <th className="w-24">
            <span className="sr-only">{t('actions')}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {data.keys.map((key) => (
          <KeyRow key={key.id} {...key} />
        ))}
      </tbody>
    </Table>
  );
}

export function KeysPage(): ReactNode {
  const t = useT();
  const [creating, setCreating] = useState(false);
  return (
    <AccessPage
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
          {t('newKey')}
        </Button>
      }
    >
      <KeyList />
      {creating && <NewKeyDialog onClose={() => setCreating(false)} />}
    </AccessPage>
  );
}
