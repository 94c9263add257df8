import { findNode, hasEnded, type RunEvent, type RunState, type UnitEvent } from '@weir/core';
import { formatElapsed, oneLine, plural } from './terminal.ts';

const SKIP_REASONS = {
  UPSTREAM_SKIPPED: 'skipped',
  UPSTREAM_FAILED: 'skipped, since a node before it failed',
  DENIED: 'denied',
};

/** Items that start or complete only move the count in the status line. */
function unitNews(run: RunState, event: UnitEvent): string | undefined {
  const isItem = event.item !== undefined;
  switch (event.type) {
    case 'NODE_STARTED':
      return isItem ? undefined : `started${event.items === undefined ? '' : `, ${plural(event.items, 'item')}`}`;
    case 'NODE_COMPLETED': {
      if (isItem) return undefined;
      if (event.reused) return 'reused';
      if (event.by) return `approved by ${event.by}`;
      const took = formatElapsed(event.at - (findNode(run, event.node)?.startedAt ?? event.at));
      return event.port ? `chose ${event.port}` : `completed in ${took}`;
    }
    case 'NODE_PROGRESS':
      return event.elapsedMs === undefined || isItem || process.stderr.isTTY ? undefined : 'still working';
    case 'NODE_RETRYING':
      return `attempt ${event.attempt} of ${event.attempts}, after: ${event.error.message}`;
    case 'NODE_WAITING':
      return `waits for approval: ${event.question}`;
    case 'NODE_EXTERNAL_SUBMITTED':
      return 'submitted to the provider';
    case 'NODE_FAILED':
      return `failed: ${event.error.code} ${event.error.message}`;
    case 'NODE_SKIPPED':
      return SKIP_REASONS[event.reason] + (event.by ? ` by ${event.by}` : '');
    case 'NODE_CANCELED':
      return isItem ? undefined : event.reason === 'SUPERSEDED' ? 'canceled, as it is no longer needed' : 'canceled';
    default:
      return undefined;
  }
}

/** The line for an event that has been applied to the run, where it deserves one. */
export function progressLine(run: RunState, event: RunEvent): string | undefined {
  if (!('node' in event)) return undefined;
  const news = unitNews(run, event);
  const unit = event.item === undefined ? event.node : `${event.node}[${event.item}]`;
  const elapsed = formatElapsed(event.at - (run.startedAt ?? event.at));
  return news && `${elapsed.padStart(7)}  ${oneLine(`${unit} ${news}`)}`;
}

const STREAMED_TAIL_CHARACTERS = 40;
const NODES_NAMED = 10;

/** What is at work right now. */
export function statusOf(run: RunState): string {
  if (run.startedAt === undefined) return 'queued';
  const busy = run.nodes.filter(({ status }) => status !== 'PENDING' && !hasEnded(status)).slice(0, NODES_NAMED);
  const names = busy.map(({ node, items, itemsCompleted, percent, text }) => {
    if (items) return `${node.id} ${itemsCompleted}/${items.length}`;
    if (percent !== undefined) return `${node.id} ${Math.round(percent)}%`;
    return text ? `${node.id} “${text.slice(-STREAMED_TAIL_CHARACTERS)}”` : node.id;
  });
  const ended = `${run.nodes.length - run.liveNodes}/${run.nodes.length} nodes`;
  return [formatElapsed(Date.now() - run.startedAt), ended, names.join(', ')].filter(Boolean).join(' · ');
}
