import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Ellipsis, KeyRound, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, trpc } from '../api/client.ts';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { RelativeTime } from '../ui/relative-time.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { toastError } from '../ui/toast.tsx';
import { Switch } from '../ui/toggle.tsx';
import { DeliveryList } from './delivery-list.tsx';
import { useT } from './locales/index.ts';
import { NextTicks } from './next-ticks.tsx';
import { addressOf, refreshTriggers, type Trigger } from './trigger.ts';

function LastOutcome({ outcome }: { outcome: Trigger['lastOutcome'] }): ReactNode {
  const t = useT();
  if (!outcome) return <p className="text-xs text-muted">{t('never')}</p>;
  const { at, runId, status, error } = outcome;
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
      <span className="min-w-10">{t('last')}</span>
      {status && <StatusBadge status={status} />}
      {error && <Badge tone="danger">{t('notStarted')}</Badge>}
      <RelativeTime at={at} />
      {status && runId && (
        <Link to="/runs/$runId" params={{ runId }} className="link">
          {t('openRun')}
        </Link>
      )}
      {error && <span className="min-w-0 wrap-break-word text-danger">{error}</span>}
    </p>
  );
}

interface TriggerCardProps {
  trigger: Trigger;
  onEdit: () => void;
  onSecret: (secret: string) => void;
}

export function TriggerCard({ trigger, onEdit, onSecret }: TriggerCardProps): ReactNode {
  const t = useT();
  const { id, settings, nextTicks = [] } = trigger;
  const [asking, setAsking] = useState<'rotate' | 'remove'>();
  const afterwards = { onSuccess: refreshTriggers, onError: toastError };
  const update = useMutation(trpc.triggers.update.mutationOptions(afterwards));
  const confirmed = useMutation({
    ...afterwards,
    async mutationFn() {
      if (asking === 'remove') await api.triggers.remove.mutate({ id });
      else onSecret((await api.triggers.rotate.mutate({ id })).secret);
      setAsking(undefined);
    },
  });
  const enabled = update.isPending ? !!update.variables.enabled : trigger.enabled;
  const name =
    settings.type === 'schedule' ? settings.cron : settings.type === 'callback' ? settings.url : addressOf(trigger);

  return (
    <article aria-label={name} className="card flex flex-col gap-1.5 px-3 pt-1.5 pb-2.5">
      <div className="flex items-center gap-2">
        <code title={name} className="truncate font-mono text-xs font-medium">
          {name}
        </code>
        {settings.type === 'webhook' && <CopyButton text={name} label={t('copyAddress')} />}
        {settings.type === 'schedule' && <span className="text-xs text-muted">{settings.timeZone}</span>}
        <span className="flex-1" />
        {!enabled && <Badge>{t('off')}</Badge>}
        <Switch
          aria-label={t('enabled')}
          checked={enabled}
          onCheckedChange={(checked) => update.mutate({ id, enabled: checked })}
        />
        <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t('actions')} />}>
          <MenuItem icon={Pencil} onSelect={onEdit}>
            {t('edit')}
          </MenuItem>
          {settings.type !== 'schedule' && (
            <MenuItem icon={KeyRound} onSelect={() => setAsking('rotate')}>
              {t('rotate')}
            </MenuItem>
          )}
          <MenuItem icon={Trash2} danger onSelect={() => setAsking('remove')}>
            {t('remove')}
          </MenuItem>
        </Menu>
      </div>
      {settings.type === 'schedule' && nextTicks.length > 0 && (
        <NextTicks ticks={nextTicks} timeZone={settings.timeZone} />
      )}
      {settings.type === 'callback' ? <DeliveryList triggerId={id} /> : <LastOutcome outcome={trigger.lastOutcome} />}
      {asking && (
        <ConfirmDialog
          danger
          title={t(`${asking}Title`)}
          description={t(`${asking}Help`)}
          action={t(asking)}
          sending={{ isPending: confirmed.isPending }}
          onSubmit={() => confirmed.mutate()}
          onClose={() => setAsking(undefined)}
        />
      )}
    </article>
  );
}
