import { findUnit, hasEnded } from '@weir/core';
import type { Connections } from '../connections/connections.ts';
import { cancelTask } from '../jobs/cancel-task.ts';
import type { JobRecord } from '../jobs/jobs.ts';
import type { RunHost } from './run-host.ts';

const INTERRUPTED = { code: 'INTERRUPTED', message: 'The server stopped during this call.' };

/** Ends the jobs that an earlier process left open, but for tasks that the run still waits for. */
export async function closeOrphans(host: RunHost, orphans: JobRecord[], connections: Connections): Promise<void> {
  const closing = orphans.map(async (job) => {
    const unit = findUnit(host.state, { node: job.node, item: job.item ?? undefined });
    if (unit?.task?.job === job.id && !hasEnded(unit.status)) return;
    const ending = job.handle ? ({ status: 'CANCELED' } as const) : ({ status: 'FAILED', error: INTERRUPTED } as const);
    const ended = job.endedAt === null ? { ...job, ...ending, endedAt: Date.now() } : job;
    host.log.saveJob({ ...ended, open: job.handle !== null });
    if (job.handle) host.log.saveJob(await cancelTask(connections, ended));
  });
  await Promise.all(closing);
}
