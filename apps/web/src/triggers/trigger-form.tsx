import { useMutation } from '@tanstack/react-query';
import { own, type Workflow } from '@weir/core';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { withoutDefaults } from '../run/inputs.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { Field } from '../ui/field.tsx';
import { Input, Select } from '../ui/input.tsx';
import { useT as useUiT } from '../ui/locales/index.ts';
import { Notice } from '../ui/states.tsx';
import { Checkbox } from '../ui/toggle.tsx';
import { useT } from './locales/index.ts';
import { ScheduleFields } from './schedule-fields.tsx';
import { newSettings, type Settings, type SettingsOf, type Trigger, type TriggerType } from './trigger.ts';

interface WebhookFieldsProps {
  workflow: Workflow;
  settings: SettingsOf<'webhook'>;
  onChange: (settings: Settings) => void;
}

function WebhookFields({ workflow: { inputs = {} }, settings, onChange }: WebhookFieldsProps): ReactNode {
  const t = useT();
  const takers = Object.keys(inputs).filter(
    (name) => name === settings.bodyInput || ['text', 'json'].includes(inputs[name]?.type ?? ''),
  );
  return (
    <>
      <Field label={t('body')} hint={t('bodyHelp')}>
        <Select
          value={settings.bodyInput ?? ''}
          onChange={({ target }) => onChange({ ...settings, bodyInput: target.value || undefined })}
        >
          <option value="">{t('bodyFields')}</option>
          {takers.map((name) => (
            <option key={name} value={name}>
              {t('bodyWhole', { name })}
            </option>
          ))}
        </Select>
      </Field>
      <Checkbox label={t('wait')} checked={settings.wait} onCheckedChange={(wait) => onChange({ ...settings, wait })} />
    </>
  );
}

/** Drops what the form cannot show: settings for inputs that the published version no longer has. */
function forVersion(workflow: Workflow, settings: Settings): Settings {
  const exists = (name = ''): boolean => own(workflow.inputs, name) !== undefined;
  if (settings.type === 'webhook' && !exists(settings.bodyInput)) return { ...settings, bodyInput: undefined };
  if (settings.type !== 'schedule') return settings;
  const kept = Object.entries(settings.inputs).filter(([name]) => exists(name));
  return { ...settings, inputs: withoutDefaults(workflow, Object.fromEntries(kept)) };
}

interface TriggerFormProps {
  type: TriggerType;
  workflowId: string;
  workflow: Workflow;
  /** Left out, a new one is made. */
  trigger?: Trigger;
  onSaved: (trigger: Trigger & { secret?: string }) => void;
  onClose: () => void;
}

export function TriggerForm({ type, workflowId, workflow, trigger, onSaved, onClose }: TriggerFormProps): ReactNode {
  const t = useT();
  const ui = useUiT();
  const [settings, setSettings] = useState(trigger?.settings ?? newSettings(type));
  const save = useMutation({
    mutationFn: (given: Settings): Promise<Trigger> =>
      trigger
        ? api.triggers.update.mutate({ id: trigger.id, settings: given })
        : api.triggers.create.mutate({ id: workflowId, settings: given }),
    onSuccess: onSaved,
  });
  const footer = (
    <>
      <Button onClick={onClose}>{ui('cancel')}</Button>
      <Button type="submit" variant="primary" busy={save.isPending}>
        {t('save')}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t(trigger ? `${type}.edit` : `${type}.add`)}
      size="md"
      footer={footer}
      onSubmit={() => save.mutate(forVersion(workflow, settings))}
      onClose={onClose}
    >
      {settings.type === 'webhook' && <WebhookFields workflow={workflow} settings={settings} onChange={setSettings} />}
      {settings.type === 'schedule' && (
        <ScheduleFields
          workflow={workflow}
          settings={settings}
          onChange={(change) => setSettings((old) => (old.type === 'schedule' ? { ...old, ...change(old) } : old))}
        />
      )}
      {settings.type === 'callback' && (
        <Field label={t('address')} hint={t('callbackUrlHelp')}>
          <Input
            required
            type="url"
            placeholder="https://example.com/weir"
            value={settings.url}
            onChange={({ target }) => setSettings({ ...settings, url: target.value })}
          />
        </Field>
      )}
      {save.error && (
        <Notice tone="danger" className="sticky bottom-0">
          {errorMessage(save.error)}
        </Notice>
      )}
    </Dialog>
  );
}
