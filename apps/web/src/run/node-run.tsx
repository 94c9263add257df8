import type { NodeState } from '@weir/core';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useLanguage } from '../i18n/language.ts';
import { asFile, mediumOf } from '../values/artifacts.ts';
import { Player } from '../values/player.tsx';
import { ApprovalButtons } from './approval-buttons.tsx';
import { GLIMPSE_CHARACTERS, glimpseOf } from './glimpse.ts';
import { ItemProgress, NodeStatusLine } from './node-status.tsx';
import { useRunChanges, useShownRun } from './run-store.ts';
import type { RunView } from './run-view.ts';

const FRAME = 'overflow-hidden rounded-lg border bg-surface text-[11px] leading-4 shadow-card';

function useNodeRun(id: string): [RunView | undefined, NodeState | undefined] {
  const run = useShownRun();
  useRunChanges(run, id);
  return [run, run?.node(id)];
}

/** One line, which the canvas places just above a node: its status, "2 of 3", its attempts. */
export function NodeRunBadge({ id }: { id: string }): ReactNode {
  const [run, state] = useNodeRun(id);
  return run && state && <NodeStatusLine run={run} state={state} />;
}

function Glimpse({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div className={clsx(FRAME, 'px-2 py-1.5')}>
      <p className={clsx('line-clamp-3 wrap-anywhere', className)}>{children}</p>
    </div>
  );
}

/**
 * Streamed text and media, which the canvas hangs below a node at its width. It has about 80 pixels before it covers
 * the next node. Controls in it need the class `nodrag`.
 */
export function NodeRunPreview({ id }: { id: string }): ReactNode {
  const [run, state] = useNodeRun(id);
  if (!run || !state) return null;
  const { status, question, items, text, error, retrying, outputs, node } = state;
  if (question !== undefined) {
    return (
      <div className={clsx(FRAME, 'nodrag flex flex-col gap-1.5 p-2')}>
        <p className="line-clamp-2 font-medium">{question}</p>
        <ApprovalButtons run={run} id={id} size="sm" />
      </div>
    );
  }
  if (items && status !== 'COMPLETED') {
    return (
      <div className={clsx(FRAME, 'p-2')}>
        <ItemProgress state={state} />
      </div>
    );
  }
  if (error) return <Glimpse className="text-danger">{error.message}</Glimpse>;
  if (text) {
    return (
      <div className={clsx(FRAME, 'px-2 py-1.5')}>
        <p
          data-streaming
          className={clsx(
            'flex max-h-12 flex-col justify-end overflow-hidden wrap-anywhere',
            status === 'CANCELED' && 'text-muted italic',
          )}
        >
          {text.slice(-GLIMPSE_CHARACTERS)}
        </p>
      </div>
    );
  }
  if (outputs) return !node.kind.startsWith('CONTROL_') && <Result id={id} outputs={outputs} />;
  return retrying && status !== 'CANCELED' && <Glimpse className="text-warn">{retrying.error.message}</Glimpse>;
}

function Result({ id, outputs }: { id: string; outputs: Record<string, unknown> }): ReactNode {
  useLanguage();
  const [port, value] = Object.entries(outputs)[0] ?? [];
  const file = asFile(Array.isArray(value) ? value[0] : value);
  const medium = file && mediumOf(file);
  if (file && medium) {
    return (
      <div className={clsx(medium !== 'image' && 'nodrag', medium !== 'audio' && FRAME)}>
        <Player file={file} label={id} className={medium === 'image' ? 'h-15 object-cover!' : 'h-20'} />
      </div>
    );
  }
  if (port === 'embedding' || port === 'voice') return null;
  const words = glimpseOf(value).trim();
  return words && <Glimpse className="line-clamp-2! text-muted">{words}</Glimpse>;
}
