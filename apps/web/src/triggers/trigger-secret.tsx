import { own, type Workflow } from '@weir/core';
import type { ReactNode } from 'react';
import { SecretDialog } from '../accounts/secret-dialog.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Field } from '../ui/field.tsx';
import { Textarea } from '../ui/input.tsx';
import { emptyValueOf } from '../values/value-input.tsx';
import { useT } from './locales/index.ts';
import { addressOf, type Trigger } from './trigger.ts';

function sampleBody({ inputs = {} }: Workflow, bodyInput: string | undefined): string {
  if (bodyInput !== undefined) return own(inputs, bodyInput)?.type === 'text' ? 'Hello' : '{}';
  const required = Object.entries(inputs).filter(([, input]) => input.default === undefined);
  const samples = required.map(([name, { type }]) => {
    const empty = emptyValueOf(type);
    return [name, type === 'text' ? 'Hello' : empty === undefined ? { id: 'ID' } : empty];
  });
  // Inputs' names hold no quote, so this is safe between single ones.
  return JSON.stringify(Object.fromEntries(samples));
}

interface TriggerSecretProps {
  trigger: Trigger;
  secret: string;
  workflow: Workflow;
  onClose: () => void;
}

export function TriggerSecret({ trigger, secret, workflow, onClose }: TriggerSecretProps): ReactNode {
  const t = useT();
  const { settings } = trigger;
  if (settings.type === 'schedule') return null;
  const command =
    settings.type === 'webhook' &&
    [
      `curl '${addressOf(trigger)}'`,
      `-H 'Authorization: Bearer ${secret}'`,
      `-d '${sampleBody(workflow, settings.bodyInput)}'`,
    ].join(' \\\n  ');
  return (
    <SecretDialog
      title={t(`${settings.type}.secret`)}
      description={t(`${settings.type}.secretHelp`)}
      label={t('secret')}
      secret={secret}
      onClose={onClose}
    >
      {command && (
        <Field label={t('tryIt')} aside={<CopyButton text={command} label={t('copyCommand')} />}>
          <Textarea readOnly value={command} className="font-mono text-xs break-all" />
        </Field>
      )}
    </SecretDialog>
  );
}
