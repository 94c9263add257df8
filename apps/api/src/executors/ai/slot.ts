import type { Target } from '../../connections/models.ts';
import type { Attempt } from '../attempt.ts';

/** Waits for the connection to allow one more call, and gives the function to call when that is over. */
export async function takeSlot({ services, run, signal }: Attempt, { connection }: Target): Promise<() => void> {
  const freeHere = await connection.slots.acquire(run.record.batchId ?? run.record.id, signal);
  if (!services.sharedLimits) return freeHere;
  try {
    const freeEverywhere = await services.sharedLimits.acquire(connection.name, connection.config, signal);
    return () => {
      freeEverywhere();
      freeHere();
    };
  } catch (error) {
    freeHere();
    throw error;
  }
}
