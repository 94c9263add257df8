import { apply, createRun, hasEnded, type NodeState, planOf, type RunEvent } from '@weir/core';
import { Approvals } from './approvals.ts';
import type { Client } from './client.ts';
import { progressLine, statusOf } from './progress.ts';
import { StatusLine } from './status-line.ts';
import { subscribe } from './subscribe.ts';
import { note, oneLine } from './terminal.ts';

type Standing = Pick<NodeState, 'status' | 'question'>;

/** Nothing more can happen until a person answers. */
export const isStalled = (nodes: Standing[]): boolean =>
  nodes.some(({ question }) => question !== undefined) &&
  nodes.every(({ status, question }) => status === 'PENDING' || hasEnded(status) || question !== undefined);

/**
 * Shows a run's progress on stderr until its end, and asks for its approvals at a terminal.
 * Where there is none, it returns as soon as the run only waits for people, unless it is `patient`.
 */
export async function followRun(client: Client, id: string, { patient = false } = {}): Promise<void> {
  const { workflow, inputs, dryRun } = await client.api.runs.open.query({ id });
  const run = createRun(planOf(workflow), inputs, dryRun);
  note(`${dryRun ? 'Dry run' : 'Run'} ${id} of “${oneLine(workflow.name)}”`);

  const status = new StatusLine(() => statusOf(run));
  const batches = subscribe<{ data: unknown[] }>((observer) => client.api.runs.events.subscribe({ id }, observer));
  const approvals = new Approvals({ client, id, run, status, onNobody: () => batches.push({ data: [] }) });
  // The log may go on beyond what has been read, so Weir has the last word.
  const waitsInVain = async (): Promise<boolean> =>
    !patient &&
    !approvals.canAsk &&
    run.approvals > 0 &&
    isStalled(run.nodes) &&
    isStalled(Object.values((await client.api.runs.get.query({ id })).nodes));

  status.show();
  try {
    for await (const { data: events } of batches) {
      const lines = (events as RunEvent[]).flatMap((event) => {
        apply(run, event);
        return progressLine(run, event) ?? [];
      });
      if (lines.length > 0) status.note(lines.join('\n'));
      approvals.update();
      if (hasEnded(run.status) || (await waitsInVain())) break;
    }
  } finally {
    await approvals.stop();
    status.hide();
  }
}
