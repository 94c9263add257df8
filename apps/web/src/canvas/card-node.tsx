import type { NodeStatus } from '@weir/core';
import type { NodeProps } from '@xyflow/react';
import { TriangleAlert } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, use } from 'react';
import { useLanguage } from '../i18n/language.ts';
import { useNodeStatus } from '../run/run-store.ts';
import { CanvasContext } from './canvas-context.ts';
import type { Card, Mark } from './card.ts';
import { isTerminal } from './ids.ts';
import { KindIcon, kindText, kindTone } from './kind-look.tsx';
import { useT } from './locales/index.ts';
import { MarkBadge } from './mark-badge.tsx';
import { MergePolicy } from './merge-policy.tsx';
import { PortRow } from './port-row.tsx';
import { type CardNode, cardTitle } from './scene.ts';

const NodeRunBadge = lazy(async () => ({ default: (await import('../run/node-run.tsx')).NodeRunBadge }));
const NodeRunPreview = lazy(async () => ({ default: (await import('../run/node-run.tsx')).NodeRunPreview }));

interface CardProps {
  id: string;
  card: Card;
  status: NodeStatus | undefined;
}

function FullCard({ id, card, status }: CardProps): ReactNode {
  const t = useT();
  const language = useLanguage();
  const { kind, summary, merge, gate, problems, mark } = card;
  return (
    <div className="node-card" data-status={status} data-mark={mark}>
      <div className="absolute right-0 bottom-full mb-1.5 flex">
        {mark ? (
          <MarkBadge mark={mark} />
        ) : (
          status && (
            <Suspense>
              <NodeRunBadge id={id} />
            </Suspense>
          )
        )}
      </div>
      <div className="flex h-12 items-center gap-2 px-2.5">
        <KindIcon kind={kind} />
        <div className="min-w-0 flex-1">
          <div className="truncate leading-4.5 font-semibold">{cardTitle(id, card)}</div>
          {!isTerminal(id) && (
            <div className="truncate text-[11px] leading-3.5 text-muted">{kindText(kind, language).label}</div>
          )}
        </div>
        {problems.length > 0 && (
          <span
            role="img"
            aria-label={t('problems', { count: problems.length })}
            title={problems.join('\n')}
            className="text-warn"
          >
            <TriangleAlert />
          </span>
        )}
      </div>
      {gate && <PortRow node={id} side="target" port={gate} gate />}
      {summary && (
        <div className="mx-2.5 mb-1 h-6 truncate rounded-md bg-page px-2 text-[11px] leading-6 text-muted">
          {summary}
        </div>
      )}
      {merge && <MergePolicy id={id} {...merge} />}
      <div className="flex justify-between">
        <div className="min-w-0">
          {card.inputs.map((port) => (
            <PortRow key={port.name} node={id} side="target" port={port} each={port.name === card.each} />
          ))}
        </div>
        <div className="min-w-0">
          {card.outputs.map((port) => (
            <PortRow key={port.name} node={id} side="source" port={port} />
          ))}
        </div>
      </div>
      {status && (
        <div className="absolute inset-x-0 top-full mt-1.5">
          <Suspense>
            <NodeRunPreview id={id} />
          </Suspense>
        </div>
      )}
    </div>
  );
}

/** From afar a sign stands in for the badge, so that colour is never the only cue. */
const SIGNS: Partial<Record<NodeStatus | Mark, string>> = {
  RUNNING: '»',
  WAITING: '…',
  COMPLETED: '✓',
  FAILED: '×',
  SKIPPED: '–',
  CANCELED: 'Ø',
  added: '+',
  removed: '−',
  changed: '~',
};

/** One element, with no ports. */
function DistantCard({ id, card, status, named }: CardProps & { named: boolean }): ReactNode {
  const state = card.mark ?? status;
  const sign = (state && SIGNS[state]) ?? (card.problems.length > 0 ? '!' : '');
  return (
    <div
      className={named ? 'node-distant named' : 'node-distant'}
      data-tone={kindTone(card.kind)}
      data-status={status}
      data-mark={card.mark}
    >
      {named ? `${sign} ${cardTitle(id, card)}` : sign}
    </div>
  );
}

function CardAtDetail({ id, data }: Pick<NodeProps<CardNode>, 'id' | 'data'>): ReactNode {
  const { detail, showsRun } = use(CanvasContext);
  const runStatus = useNodeStatus(id);
  const status = showsRun ? runStatus : undefined;
  return detail === 'full' ? (
    <FullCard id={id} card={data} status={status} />
  ) : (
    <DistantCard id={id} card={data} status={status} named={detail === 'name'} />
  );
}

/** The one component for all kinds and both terminals. Moving or selecting a node does not draw it again. */
export const CardNodeView = memo(CardAtDetail, (before, after) => before.data === after.data);
