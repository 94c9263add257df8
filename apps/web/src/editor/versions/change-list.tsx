import { INPUTS_ID } from '@weir/core';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { isTerminal } from '../../canvas/ids.ts';
import { t as tCanvas } from '../../canvas/locales/index.ts';
import { MarkBadge } from '../../canvas/mark-badge.tsx';
import { t } from '../locales/index.ts';
import type { Change } from './diff.ts';

const MOST_SHOWN = 200;

function titleOf({ id, subject }: Change): string {
  if (subject === 'workflow') return t('history.settings');
  if (subject === 'note') return tCanvas('note');
  if (subject === 'wire') return id.replace('>', ' → ');
  return isTerminal(id) ? tCanvas(id === INPUTS_ID ? 'inputs' : 'outputs') : id;
}

function Value({ value, as: Tag }: { value: unknown; as: 'del' | 'ins' }): ReactNode {
  if (value === undefined) return null;
  return (
    <Tag
      className={clsx(
        'mt-0.5 flex gap-1.5 rounded-md px-1.5 py-1 font-mono text-[11px] no-underline',
        Tag === 'del' ? 'bg-danger-soft' : 'bg-ok-soft',
      )}
    >
      <span aria-hidden>{Tag === 'del' ? '−' : '+'}</span>
      <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">
        {typeof value === 'string' ? value : JSON.stringify(value)}
      </span>
    </Tag>
  );
}

/** What differs, in words: each setting before and after. */
export function ChangeList({ changes }: { changes: Change[] }): ReactNode {
  if (changes.length === 0) return <p className="text-muted">{t('history.same')}</p>;
  return (
    <ul className="flex flex-col gap-3">
      {changes.slice(0, MOST_SHOWN).map((change) => (
        <li key={change.id}>
          <div className="flex items-start justify-between gap-2">
            <span
              className={clsx(
                'min-w-0 wrap-anywhere',
                change.subject === 'wire' ? 'text-xs leading-5 text-muted' : 'font-medium',
              )}
            >
              {titleOf(change)}
            </span>
            <MarkBadge mark={change.mark} />
          </div>
          {change.fields.map(({ field, before, after }) => (
            <div key={field} className="mt-1 text-xs">
              <span className="text-muted">{field}</span>
              <Value as="del" value={before} />
              <Value as="ins" value={after} />
            </div>
          ))}
        </li>
      ))}
      {changes.length > MOST_SHOWN && (
        <li className="text-muted">{t('history.more', { count: changes.length - MOST_SHOWN })}</li>
      )}
    </ul>
  );
}
