import { useMutation } from '@tanstack/react-query';
import { PlugZap } from 'lucide-react';
import { type ChangeEvent, type ComponentProps, type ReactNode, useState } from 'react';
import { api, trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { Field } from '../ui/field.tsx';
import { Input } from '../ui/input.tsx';
import { useT as useUiT } from '../ui/locales/index.ts';
import { Notice } from '../ui/states.tsx';
import { toast } from '../ui/toast.tsx';
import { Checkbox } from '../ui/toggle.tsx';
import { baseUrlToSave, type Draft, isSameUrl, type Preset } from './draft.ts';
import { useT } from './locales/index.ts';
import { TestResult } from './test-result.tsx';
import { refreshConnections } from './use-choices.ts';

/** What the form starts from: a preset, or a saved connection. */
export interface Start {
  title: string;
  isNew: boolean;
  name: string;
  type: Draft['type'];
  baseUrl: string;
  hasKey?: boolean;
  keyVariable?: string;
  local?: boolean;
  maxConcurrent?: number;
  requestsPerMinute?: number;
}

interface ConnectionDialogProps {
  start: Start;
  presets: Preset[];
  takenNames: string[];
  onAdded: () => void;
  onClose: () => void;
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u;
const numberOrNone = (text: string): number | undefined => (text ? Number(text) : undefined);

export function ConnectionDialog({ start, presets, takenNames, onAdded, onClose }: ConnectionDialogProps): ReactNode {
  const t = useT();
  const ui = useUiT();
  const { isNew, type, keyVariable } = start;
  const [tried, setTried] = useState(false);
  const [form, setForm] = useState({
    name: start.name,
    baseUrl: start.baseUrl,
    apiKey: '',
    dropKey: false,
    maxConcurrent: String(start.maxConcurrent ?? 16),
    requestsPerMinute: String(start.requestsPerMinute ?? ''),
  });

  const name = form.name.trim();
  const hadKey = Boolean(start.hasKey || keyVariable);
  const moved = !isSameUrl(form.baseUrl, start.baseUrl);
  const keepsKey = hadKey && !moved && !form.dropKey && !form.apiKey.trim();
  const connection: Draft = {
    type,
    baseUrl: baseUrlToSave(type, form.baseUrl, presets),
    ...(keepsKey ? { keyVariable } : { apiKey: form.apiKey }),
    maxConcurrent: numberOrNone(form.maxConcurrent),
    requestsPerMinute: numberOrNone(form.requestsPerMinute),
  };
  const nameError = isNew && (NAME.test(name) ? takenNames.includes(name) && t('nameTaken') : t('badName'));
  const urlError = !/^https?:\/\/\S/i.test(form.baseUrl.trim()) && t('badBaseUrl');

  const test = useMutation(trpc.connections.test.mutationOptions({ gcTime: 0 }));
  const save = useMutation({
    gcTime: 0,
    mutationFn: () => api.connections[isNew ? 'create' : 'update'].mutate({ name, connection }),
    async onSuccess() {
      await refreshConnections();
      toast(t(isNew ? 'added' : 'saved', { name }));
      onClose();
      if (isNew) onAdded();
    },
  });

  function change(changes: Partial<typeof form>): void {
    setForm({ ...form, ...changes });
    test.reset();
    save.reset();
  }
  function runTest(): void {
    setTried(true);
    save.reset();
    if (!urlError) test.mutate({ name: isNew ? undefined : name, connection });
  }
  function submit(): void {
    setTried(true);
    if (!nameError && !urlError) save.mutate();
  }
  const bind = (field: Exclude<keyof typeof form, 'dropKey'>): ComponentProps<'input'> => ({
    value: form[field],
    spellCheck: false,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => change({ [field]: target.value }),
  });
  function keyHint(): string {
    if (!hadKey || form.dropKey) return t(start.local ? 'keyOptional' : 'keyHelp');
    if (moved) return t('keyNotSent');
    return keyVariable ? t('keyFromHelp', { variable: keyVariable }) : t('keyKept');
  }

  const footer = (
    <>
      <Button icon={PlugZap} busy={test.isPending} className="mr-auto" onClick={runTest}>
        {t('test')}
      </Button>
      <Button variant="ghost" onClick={onClose}>
        {ui('cancel')}
      </Button>
      <Button variant="primary" type="submit" busy={save.isPending}>
        {t(isNew ? 'confirmAdd' : 'save')}
      </Button>
    </>
  );
  return (
    <Dialog size="md" title={start.title} footer={footer} onSubmit={submit} onClose={onClose}>
      {isNew && (
        <Field label={t('name')} hint={t('nameHelp', { name })} error={nameError}>
          <Input {...bind('name')} autoComplete="off" />
        </Field>
      )}
      <Field label={t('baseUrl')} hint={t('baseUrlHelp')} error={tried && urlError}>
        <Input {...bind('baseUrl')} inputMode="url" autoComplete="off" placeholder="https://…/v1" />
      </Field>
      <Field
        label={t('apiKey')}
        hint={keyHint()}
        aside={
          hadKey &&
          !moved && (
            <Checkbox
              className="text-xs"
              label={t('dropKey')}
              checked={form.dropKey}
              onCheckedChange={(dropKey) => change({ dropKey, apiKey: '' })}
            />
          )
        }
      >
        {/* Otherwise a browser fills in the user's own password, which would be sent to the provider. */}
        <Input
          {...bind('apiKey')}
          type="password"
          autoFocus={isNew && !start.local}
          autoComplete="new-password"
          disabled={form.dropKey && !moved}
          placeholder={keepsKey ? '••••••••' : ''}
        />
      </Field>
      <div className="grid grid-cols-2 gap-x-3 gap-y-1.5">
        <Field label={t('maxConcurrent')}>
          <Input {...bind('maxConcurrent')} type="number" required min={1} max={10_000} />
        </Field>
        <Field label={t('requestsPerMinute')}>
          <Input {...bind('requestsPerMinute')} type="number" min={1} max={1_000_000} placeholder={t('noLimit')} />
        </Field>
        <p className="col-span-2 text-xs text-muted">{t('limitsHelp')}</p>
      </div>
      {save.error ? <Notice tone="danger">{errorMessage(save.error)}</Notice> : <TestResult test={test} />}
    </Dialog>
  );
}
