import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '@weir/core';
import type { Connections } from '../connections/connections.ts';
import { findTarget } from '../connections/models.ts';
import { Failure } from '../failure.ts';
import { log } from '../log.ts';
import type { Exchange } from '../providers/capabilities.ts';
import type { JobRecord } from './jobs.ts';

const ATTEMPTS = 5;
const REQUEST_TIMEOUT_MS = 10_000;

/**
 * Asks the provider to stop a job's task, and gives the job as it then stands. It stays open if the provider could not
 * be reached, so that the next start of the server asks again.
 */
export async function cancelTask(connections: Connections, job: JobRecord): Promise<JobRecord> {
  const exchanges = new Set<Exchange>(job.exchanges);
  let open = job.handle !== null;
  for (let attempt = 1; job.handle && open && attempt <= ATTEMPTS; attempt++) {
    try {
      const { connection } = await findTarget(connections, job.model, job.capability);
      const provider = await connection.provider();
      const call = { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS), record: (sent: Exchange) => exchanges.add(sent) };
      await (job.capability === 'video' ? provider.videoTask : provider.imageTask)?.cancel(job.handle, call);
      open = false;
    } catch (error) {
      log.warn({ runId: job.runId, job: job.id, reason: causeOf(error) }, 'A provider did not cancel its task.');
      if (error instanceof Failure && error.remedy === 'fatal') open = false;
      else await sleep(250 * 2 ** attempt, undefined, { ref: false });
    }
  }
  return { ...job, open, exchanges: [...exchanges] };
}
