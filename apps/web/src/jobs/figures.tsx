import { formatUnitRef } from '@weir/core';
import { type ReactNode, useEffect, useReducer } from 'react';
import type { Outputs } from '../api/client.ts';
import { formatCost, formatDuration, formatNumber } from '../ui/format.ts';
import { useT } from './locales/index.ts';

export type Job = Outputs['jobs']['get'];
type Summary = Pick<Job, 'node' | 'item' | 'createdAt' | 'endedAt' | 'usage' | 'costUsd'>;

const MEASURES = ['inputTokens', 'cachedInputTokens', 'outputTokens', 'characters', 'seconds'] as const;
const TICK_MS = 500;

export const unitOf = ({ node, item }: Summary): string => formatUnitRef({ node, item: item ?? undefined });

export function Elapsed({ job: { createdAt, endedAt } }: { job: Summary }): ReactNode {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    if (endedAt !== null) return;
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [endedAt]);
  // The browser's clock may be behind the server's.
  return formatDuration(Math.max(0, (endedAt ?? Date.now()) - createdAt));
}

function Unknown(): ReactNode {
  return <span className="text-muted">{useT()('unknown')}</span>;
}

export const Cost = ({ job }: { job: Summary }): ReactNode =>
  job.costUsd === null ? <Unknown /> : formatCost(job.costUsd);

export function Usage({ job: { usage }, brief }: { job: Summary; brief?: boolean }): ReactNode {
  const t = useT();
  const known = MEASURES.filter((measure) => usage?.[measure] && !(brief && measure === 'cachedInputTokens'));
  if (known.length === 0) return <Unknown />;
  const text = known
    .map((measure) => t(`usage.${measure}`, { amount: formatNumber(usage?.[measure] ?? 0) }))
    .join(' · ');
  return !brief && known.every((measure) => measure.endsWith('Tokens')) ? t('inTokens', { usage: text }) : text;
}
