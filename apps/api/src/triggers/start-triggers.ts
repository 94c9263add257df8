import type { Weir } from '../weir.ts';
import { Courier } from './courier.ts';
import { Loop } from './loop.ts';
import { fireSchedules } from './scheduler.ts';

/** Fires schedules and sends callbacks until the function that it gives is called. Any number of processes may. */
export function startTriggers(weir: Weir): () => Promise<void> {
  const scheduler = new Loop('Schedules', () => fireSchedules(weir));
  const courier = new Courier(weir);
  const wake = (): void => {
    scheduler.wake();
    courier.wake();
  };
  weir.triggers.on('change', wake);
  return async () => {
    weir.triggers.off('change', wake);
    await Promise.all([scheduler.stop(), courier.stop()]);
  };
}
