import { Refusal } from '../refusal.ts';
import type { Run } from '../runs/record.ts';
import type { Services } from '../services.ts';
import { notStored } from '../store/unavailable.ts';
import type { Engine } from './engine.ts';

/** Accepts a run that has to wait for a place, if there is `room` for one more to wait. */
export async function storeAsQueued({ feed }: Services, { journal }: Engine, run: Run, room: number): Promise<void> {
  if (room <= 0) throw new Refusal('TOO_MANY_REQUESTS', 'The queue of runs is full. Try again when some have ended.');
  const { record } = run;
  record.status = 'QUEUED';
  try {
    await journal.append(() => ({ record, accepted: run, values: new Map(), jobs: [] }));
  } catch (error) {
    throw notStored(error);
  }
  feed.publish({ record, events: [] });
}
