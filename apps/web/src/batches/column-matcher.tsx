import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Outputs } from '../api/client.ts';
import { Field } from '../ui/field.tsx';
import { formatNumber } from '../ui/format.ts';
import { Input, Select } from '../ui/input.tsx';
import { Notice } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { useT } from './locales/index.ts';

export type Preview = Outputs['batches']['preview'];
export type Choices = Partial<Preview['reading']>;

const PROBLEMS_SHOWN = 8;

interface ColumnMatcherProps {
  preview: Preview;
  /** What the user has decided. The rest is the server's guess. */
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** The first rows as the workflow would get them, with a choice of column over each input. */
export function ColumnMatcher({ preview, choices, onChange }: ColumnMatcherProps): ReactNode {
  const t = useT();
  const { sheets, columns, reading, inputs, sample } = preview;
  const places = { ...reading.columns, ...choices.columns };
  const choose = (input: string, value: string): void =>
    onChange({ ...choices, columns: { ...choices.columns, [input]: value === '' ? null : Number(value) } });
  return (
    <>
      <div className="flex items-end gap-3">
        <h2 className="flex-1 text-base font-semibold">{t('columns')}</h2>
        {sheets.length > 1 && (
          <Field label={t('sheet')} className="w-48">
            <Select value={choices.sheet ?? reading.sheet} onChange={({ target }) => onChange({ sheet: target.value })}>
              {sheets.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {reading.headerLine && (
          <Field label={t('headerRow')} className="w-24">
            <Input
              key={reading.sheet}
              type="number"
              min={1}
              defaultValue={reading.headerLine}
              onChange={({ target }) =>
                target.checkValidity() &&
                onChange({ sheet: choices.sheet, headerLine: target.valueAsNumber || undefined })
              }
            />
          </Field>
        )}
      </div>
      <Table>
        <thead>
          <tr>
            <th className="w-16 align-top leading-9">{t('row')}</th>
            {inputs.map(({ name, type, default: fallback }) => (
              <th key={name} className="py-2.5">
                <div className="mb-1.5">
                  <span className="text-ink">{name}</span> <span className="font-normal">{type}</span>
                </div>
                <Select
                  aria-label={t('columnFor', { name })}
                  className="max-w-56 min-w-36 font-normal"
                  value={places[name] ?? ''}
                  onChange={({ target }) => choose(name, target.value)}
                >
                  <option value="">{t(fallback === null ? 'chooseColumn' : 'useDefault')}</option>
                  {columns.map((column, at) => (
                    <option key={at} value={at}>
                      {column || t('columnNumber', { number: at + 1 })}
                    </option>
                  ))}
                </Select>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sample.map(({ line, cells }) => (
            <tr key={line}>
              <td className="h-8 text-muted tabular-nums">{line}</td>
              {cells.map(({ text, isBad }, at) => (
                <td
                  key={inputs[at]?.name}
                  className={clsx('h-8', isBad ? 'bg-danger-soft text-danger' : !text && 'text-muted italic')}
                >
                  <div className="line-clamp-1 wrap-anywhere">{text || inputs[at]?.default}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}

export function Problems({ preview: { problems, problemCount } }: { preview: Preview }): ReactNode {
  const t = useT();
  return (
    <Notice tone="danger">
      <p className="font-medium">{t('problems', { count: problemCount, shown: formatNumber(problemCount) })}</p>
      <ul className="mt-1">
        {problems.slice(0, PROBLEMS_SHOWN).map(({ message, input }) => (
          <li key={`${input} ${message}`}>{message}</li>
        ))}
        {problemCount > PROBLEMS_SHOWN && (
          <li>{t('moreProblems', { shown: formatNumber(problemCount - PROBLEMS_SHOWN) })}</li>
        )}
      </ul>
    </Notice>
  );
}
