import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Workflow } from '@weir/core';
import { type ReactNode, useId } from 'react';
import { api } from '../api/client.ts';
import { TypeTag } from '../canvas/port-look.tsx';
import { Button } from '../ui/button.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { Field } from '../ui/field.tsx';
import { Input } from '../ui/input.tsx';
import { Checkbox } from '../ui/toggle.tsx';
import { ValueInput } from '../values/value-input.tsx';
import { useT } from './locales/index.ts';
import { NextTicks } from './next-ticks.tsx';
import type { SettingsOf } from './trigger.ts';

const PRESETS = [
  ['quarterly', '*/15 * * * *'],
  ['hourly', '0 * * * *'],
  ['daily', '0 9 * * *'],
  ['weekdays', '0 9 * * MON-FRI'],
  ['monthly', '0 9 1 * *'],
] as const;

const TIME_ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

/** The server's reading of a cron line, since the server is what will fire it. */
function Preview({ cron, timeZone }: { cron: string; timeZone: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['ticks', cron, timeZone],
    // The ticks stay while the next are fetched, so they keep the zone that they were made for.
    queryFn: async () => ({ ...(await api.triggers.preview.query({ cron, timeZone })), timeZone: timeZone.trim() }),
    placeholderData: keepPreviousData,
  });
  return (
    <div role="status" className="min-h-5">
      {error && <p className="text-xs wrap-break-word text-danger">{errorMessage(error)}</p>}
      {!error && data && <NextTicks ticks={data.nextTicks} timeZone={data.timeZone} />}
    </div>
  );
}

interface ScheduleFieldsProps {
  workflow: Workflow;
  settings: SettingsOf<'schedule'>;
  onChange: (change: (settings: SettingsOf<'schedule'>) => Partial<SettingsOf<'schedule'>>) => void;
}

export function ScheduleFields({ workflow, settings, onChange }: ScheduleFieldsProps): ReactNode {
  const t = useT();
  const zonesId = useId();
  const { cron, timeZone, catchUp, inputs } = settings;
  const set = (change: Partial<typeof settings>): void => onChange(() => change);
  const declared = Object.entries(workflow.inputs ?? {});
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field label={t('cron')} hint={t('cronHelp')}>
          <Input required className="font-mono" value={cron} onChange={({ target }) => set({ cron: target.value })} />
        </Field>
        <Field label={t('timeZone')}>
          <Input required list={zonesId} value={timeZone} onChange={({ target }) => set({ timeZone: target.value })} />
          <datalist id={zonesId}>
            {TIME_ZONES.map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </Field>
      </div>
      <fieldset aria-label={t('presets')} className="-mt-1 flex flex-wrap gap-1">
        {PRESETS.map(([name, line]) => (
          <Button key={name} size="sm" variant="ghost" aria-pressed={cron === line} onClick={() => set({ cron: line })}>
            {t(`preset.${name}`)}
          </Button>
        ))}
      </fieldset>
      <Preview cron={cron} timeZone={timeZone} />
      <Checkbox label={t('catchUp')} checked={catchUp} onCheckedChange={(checked) => set({ catchUp: checked })} />
      {declared.length > 0 && <h3 className="eyebrow border-t pt-4">{t('inputs')}</h3>}
      {declared.map(([name, { type, description, default: fallback }]) => (
        <Field key={name} label={name} hint={description} aside={<TypeTag type={type} />}>
          <ValueInput
            type={type}
            value={Object.hasOwn(inputs, name) ? inputs[name] : fallback}
            onChange={(value) => onChange((old) => ({ inputs: { ...old.inputs, [name]: value } }))}
          />
        </Field>
      ))}
    </>
  );
}
