import { definitionOf, isRecord, type Kind, type PortType } from '@weir/core';
import type { ReactNode } from 'react';
import { ModelPicker } from '../../connections/model-picker.tsx';
import { patched } from '../../editor/document/records.ts';
import { useLanguage } from '../../i18n/language.ts';
import { Field } from '../../ui/field.tsx';
import { Input, Select } from '../../ui/input.tsx';
import { Switch } from '../../ui/toggle.tsx';
import { NumberInput } from '../../values/draft-input.tsx';
import { rangeText } from '../bounds.ts';
import { optionText } from '../locales/fields.ts';
import { useT } from '../locales/index.ts';
import { TypeSelect } from '../type-select.tsx';
import { type EditorProps, numberOf, textOf } from './props.ts';

export function LineEditor({ value, onChange }: EditorProps): ReactNode {
  return (
    <Input autoComplete="off" value={textOf(value)} onChange={({ target }) => onChange(target.value || undefined)} />
  );
}

export function NumberEditor({
  value,
  bounds,
  onChange,
}: Pick<EditorProps, 'value' | 'bounds' | 'onChange'>): ReactNode {
  return (
    <NumberInput
      value={numberOf(value)}
      placeholder={String(bounds.default ?? rangeText(bounds))}
      onChange={onChange}
    />
  );
}

export function SelectEditor({ value, bounds, onChange }: EditorProps): ReactNode {
  const t = useT();
  const language = useLanguage();
  const chosen = textOf(value ?? bounds.default);
  return (
    <Select value={chosen} onChange={({ target }) => onChange(target.value || undefined)}>
      {bounds.default === undefined && <option value="">{t('providerDefault')}</option>}
      {[...new Set([...(bounds.enum ?? []), chosen])].filter(Boolean).map((option) => (
        <option key={option} value={option}>
          {optionText(option, language)}
        </option>
      ))}
    </Select>
  );
}

export function ModelEditor({ node, name, value, onChange }: EditorProps): ReactNode {
  const t = useT();
  const { capability = 'text' } = definitionOf(node.kind as Kind);
  const emptyLabel = name === 'model' ? undefined : t('none');
  return <ModelPicker capability={capability} value={textOf(value)} emptyLabel={emptyLabel} onChange={onChange} />;
}

export function PortTypeEditor({ value, bounds, onChange }: EditorProps): ReactNode {
  return <TypeSelect value={textOf(value ?? bounds.default) as PortType} onChange={onChange} />;
}

export function DistinctEditor({ value, label, bounds, onChange }: EditorProps): ReactNode {
  const t = useT();
  const distinct = isRecord(value) ? value : undefined;
  const set = (patch: Record<string, unknown>): void => onChange(patched(distinct ?? {}, patch));
  return (
    <>
      <Switch aria-label={label} checked={Boolean(distinct)} onCheckedChange={(on) => onChange(on ? {} : undefined)} />
      {distinct && (
        <div className="grid grid-cols-[3fr_2fr] gap-2">
          <Field label={t('distinctField')}>
            <Input
              value={textOf(distinct.field)}
              placeholder={t('wholeReply')}
              onChange={({ target }) => set({ field: target.value || undefined })}
            />
          </Field>
          <Field label={t('distinctThreshold')}>
            <NumberEditor
              value={distinct.threshold}
              bounds={bounds.properties?.threshold ?? {}}
              onChange={(threshold) => set({ threshold })}
            />
          </Field>
        </div>
      )}
    </>
  );
}
