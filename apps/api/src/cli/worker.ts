import { readEnvironment } from '../environment.ts';
import { log } from '../log.ts';
import { logRuns } from '../operations/run-logging.ts';
import { SetupError } from '../refusal.ts';
import { openWeir, type WeirOptions } from '../weir.ts';
import { stopRequest } from './stop-request.ts';

export async function work(options: WeirOptions): Promise<void> {
  if (!readEnvironment().WEIR_DATABASE_URL) {
    throw new SetupError('Workers share a PostgreSQL database. Set WEIR_DATABASE_URL, or use weir serve alone.');
  }
  const stopRequested = stopRequest();
  const weir = await openWeir(options, 'runs');
  logRuns(weir.feed);
  weir.dispatch.recover();
  console.log('A Weir worker is running.');
  await stopRequested;
  log.info('Draining: no more runs are taken, and those at work get some time to finish.');
  await weir.close();
}
