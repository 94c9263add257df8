import { useQuery } from '@tanstack/react-query';
import { UserRoundPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { ErrorState, Notice, Spinner } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { AccessPage } from './access-page.tsx';
import { PasswordDialog } from './account-dialogs.tsx';
import { Invitations, InviteDialog } from './invitations.tsx';
import { useT } from './locales/index.ts';
import { PersonRow } from './person-row.tsx';
import { useMe } from './session.ts';

function PeopleList(): ReactNode {
  const t = useT();
  const { data, error, refetch } = useQuery(trpc.people.list.queryOptions());
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />;
  const adminCount = data.people.filter(({ role }) => role === 'admin').length;
  return (
    <>
      <Table className="table-fixed">
        <thead>
          <tr>
            <th>{t('name')}</th>
            <th>{t('email')}</th>
            <th className="w-44">{t('role')}</th>
            <th className="w-36">{t('joined')}</th>
            <th className="w-14">
              <span className="sr-only">{t('actions')}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {data.people.map((person) => (
            <PersonRow key={person.id} person={person} isLastAdmin={person.role === 'admin' && adminCount === 1} />
          ))}
        </tbody>
      </Table>
      {data.invitations.length > 0 && <Invitations invitations={data.invitations} />}
    </>
  );
}

export function PeoplePage(): ReactNode {
  const t = useT();
  const me = useMe();
  const [dialog, setDialog] = useState<'invite' | 'password'>();
  const close = (): void => setDialog(undefined);
  return (
    <AccessPage
      actions={
        <Button variant="primary" icon={UserRoundPlus} onClick={() => setDialog('invite')}>
          {t('invite')}
        </Button>
      }
    >
      {me?.id && !me.hasPassword && (
        <Notice
          actions={
            <Button size="sm" onClick={() => setDialog('password')}>
              {t('setPassword')}
            </Button>
          }
        >
          {t('noPasswordYet')}
        </Notice>
      )}
      <PeopleList />
      {dialog === 'invite' && <InviteDialog onClose={close} />}
      {dialog === 'password' && me && <PasswordDialog me={me} onClose={close} />}
    </AccessPage>
  );
}
