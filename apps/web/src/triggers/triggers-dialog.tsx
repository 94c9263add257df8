import { useQuery } from '@tanstack/react-query';
import type { Workflow } from '@weir/core';
import { CalendarClock, Plus, Send, Tag, Webhook } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { runCommand } from '../editor/commands/commands.ts';
import { useDocument } from '../editor/document/document-store.ts';
import { useVersion, useVersions } from '../editor/versions/use-versions.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { useT } from './locales/index.ts';
import { REFRESH_MS, refreshTriggers, type Trigger, type TriggerType } from './trigger.ts';
import { TriggerCard } from './trigger-card.tsx';
import { TriggerForm } from './trigger-form.tsx';
import { TriggerSecret } from './trigger-secret.tsx';

const ICONS = { webhook: Webhook, schedule: CalendarClock, callback: Send };
const TYPES = Object.keys(ICONS) as TriggerType[];

interface SectionProps {
  type: TriggerType;
  workflowId: string;
  /** The latest published version. */
  workflow: Workflow;
  triggers: Trigger[];
}

function Section({ type, workflowId, workflow, triggers }: SectionProps): ReactNode {
  const t = useT();
  const [editing, setEditing] = useState<{ trigger?: Trigger }>();
  const [shown, setShown] = useState<Trigger & { secret?: string }>();
  const Icon = ICONS[type];
  return (
    <section aria-label={t(`${type}.title`)} className="flex flex-col gap-2 border-t pt-4">
      <div className="flex items-center gap-3">
        <span className="rounded-lg bg-accent-soft p-2 text-accent">
          <Icon />
        </span>
        <div className="min-w-0 flex-1">
          <h3 className="font-semibold">{t(`${type}.title`)}</h3>
          <p className="text-xs text-muted">{t(`${type}.help`)}</p>
        </div>
        <Button size="sm" icon={Plus} onClick={() => setEditing({})}>
          {t(`${type}.add`)}
        </Button>
      </div>
      {triggers.map((trigger) => (
        <TriggerCard
          key={trigger.id}
          trigger={trigger}
          onEdit={() => setEditing({ trigger })}
          onSecret={(secret) => setShown({ ...trigger, secret })}
        />
      ))}
      {editing && (
        <TriggerForm
          {...{ type, workflowId, workflow, ...editing }}
          onClose={() => setEditing(undefined)}
          onSaved={(saved) => {
            void refreshTriggers();
            setEditing(undefined);
            setShown(saved);
          }}
        />
      )}
      {shown?.secret && (
        <TriggerSecret trigger={shown} secret={shown.secret} workflow={workflow} onClose={() => setShown(undefined)} />
      )}
    </section>
  );
}

export function TriggersDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT();
  const workflowId = useDocument(({ id }) => id);
  const versions = useVersions();
  const version = versions.data?.versions[0]?.version;
  const published = useVersion(version);
  const list = useQuery(trpc.triggers.list.queryOptions({ id: workflowId }, { refetchInterval: REFRESH_MS }));
  // A refresh that fails must not take away a form, or a secret that is shown only once.
  const failed = [list, versions, published].find(({ error, data }) => error && !data);

  function publish(): void {
    onClose();
    void runCommand('publish');
  }

  function content(): ReactNode {
    if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
    if (versions.data && !version) {
      return (
        <EmptyState icon={Tag} title={t('unpublished')} description={t('unpublishedHelp')}>
          <Button variant="primary" onClick={publish}>
            {t('publish')}
          </Button>
        </EmptyState>
      );
    }
    if (!list.data || !published.data) return <Spinner className="h-52" />;
    const { workflow } = published.data;
    return TYPES.map((type) => {
      const triggers = list.data.triggers.filter(({ settings }) => settings.type === type);
      return <Section key={type} {...{ type, workflowId, workflow, triggers }} />;
    });
  }

  return (
    <Dialog title={t('triggers')} description={version && t('intro', { version })} size="lg" onClose={onClose}>
      {content()}
    </Dialog>
  );
}
