import type { UnitRef } from '@weir/core';
import { Columns2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { AttemptHeading, AttemptTable } from './attempt-table.tsx';
import { attemptsOf } from './attempts.ts';
import { Block } from './block.tsx';
import { useT } from './locales/index.ts';
import type { RunView } from './run-view.ts';
import { unitTitle } from './unit-title.ts';

/** A unit's attempts in brief, which open side by side. Its parent follows the node's changes. */
export function AttemptList({ run, unit }: { run: RunView; unit: UnitRef }): ReactNode {
  const t = useT();
  const [comparing, setComparing] = useState(false);
  const attempts = attemptsOf(run.storyOf(unit), run.node(unit.node)?.status === 'CANCELED');
  if (attempts.length === 0) return null;
  return (
    <Block
      title={t('attempts')}
      aside={
        <Button size="sm" variant="ghost" icon={Columns2} className="-my-1.5 -mr-2" onClick={() => setComparing(true)}>
          {t('compare', { count: attempts.length })}
        </Button>
      }
    >
      <ol className="divide-y rounded-lg border bg-surface text-xs">
        {attempts.map((attempt, index) => (
          <li key={attempt.jobs[0]} className="flex flex-col gap-1 px-2.5 py-2">
            <AttemptHeading attempt={attempt} number={index + 1} />
            {attempt.error && <p className="line-clamp-2 wrap-anywhere text-muted">{attempt.error.message}</p>}
          </li>
        ))}
      </ol>
      {comparing && (
        <Dialog
          title={t('attemptsOf', { unit: unitTitle(run, unit) })}
          size={attempts.length > 2 ? 'full' : 'lg'}
          onClose={() => setComparing(false)}
        >
          <AttemptTable attempts={attempts} />
        </Dialog>
      )}
    </Block>
  );
}
