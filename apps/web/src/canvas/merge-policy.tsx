import { MERGE_POLICIES, type MergePolicy as Policy } from '@weir/core';
import { Minus, Plus } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { CanvasContext } from './canvas-context.ts';
import type { Card } from './card.ts';
import { useT } from './locales/index.ts';

const STEP = 'nodrag grid size-6 place-items-center rounded-md text-muted enabled:hover:bg-hover disabled:opacity-40';

/** A merge's policy, shown and set on the node. */
export function MergePolicy({ id, policy, n, m }: { id: string } & NonNullable<Card['merge']>): ReactNode {
  const t = useT();
  const { actions } = use(CanvasContext);
  const majority = Math.floor(m / 2) + 1;
  const choose = (chosen: Policy): void => {
    if (chosen !== policy)
      actions?.setConfig(id, { policy: chosen, n: chosen === 'N_OF_M' ? (n ?? majority) : undefined });
  };
  const setN = (needed: number): void => actions?.setConfig(id, { n: needed });

  return (
    <div className="px-2.5 text-xs">
      <fieldset
        aria-label={t('policy')}
        disabled={!actions}
        className="nodrag mb-1 flex h-7 rounded-lg bg-sunken p-0.5"
      >
        {MERGE_POLICIES.map((option) => (
          <button
            key={option}
            type="button"
            aria-pressed={option === policy}
            onClick={() => choose(option)}
            className="flex-auto rounded-md font-medium text-muted disabled:pointer-events-none aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-card"
          >
            {t(`policy.${option}`)}
          </button>
        ))}
      </fieldset>
      {policy === 'N_OF_M' && (
        <div className="flex h-8 items-center pb-1 pl-1">
          <span className="flex-1 font-medium">{t('needs', { n: n ?? '?', m })}</span>
          {actions && (
            <>
              <button
                type="button"
                aria-label={t('fewer')}
                disabled={(n ?? 1) <= 1}
                onClick={() => setN((n ?? 1) - 1)}
                className={STEP}
              >
                <Minus className="size-3.5" />
              </button>
              <button
                type="button"
                aria-label={t('more')}
                disabled={(n ?? 0) >= m}
                onClick={() => setN((n ?? 0) + 1)}
                className={STEP}
              >
                <Plus className="size-3.5" />
              </button>
            </>
          )}
        </div>
      )}
    </div>
  );
}
