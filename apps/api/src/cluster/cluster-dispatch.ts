import { Engine } from '../engine/engine.ts';
import { type Capacity, LocalDispatch } from '../engine/local-dispatch.ts';
import { storeAsQueued } from '../engine/queued.ts';
import { log } from '../log.ts';
import type { Dispatch, Duty } from '../runs/dispatch.ts';
import type { Services } from '../services.ts';
import { driverError } from '../store/unavailable.ts';
import { coalesce } from './coalesce.ts';
import { Commands } from './commands.ts';
import { announceChanges, relayChanges } from './feed-relay.ts';
import { RunQueue } from './run-queue.ts';
import { RunWorker } from './run-worker.ts';
import { Session } from './session.ts';
import { PostgresLimits } from './shared-limits.ts';

export interface ClusterOptions {
  url: string;
  duty: Duty;
  capacity: Capacity;
  drainMs: number;
}

/** A cancel cannot wait for a dead worker to be replaced. An answer can, and taking over would cut its run's calls short. */
const TAKE_OVER_AFTER_MS = { cancel: 2000 };
/** A command line may be the only process that there is. */
const COMMAND_LINE_TAKES_OVER_AFTER_MS = { cancel: 2000, answer: 5000 };

/** One of any number of processes on one PostgreSQL. The engine is the embedded one; BullMQ says who gets which run. */
export async function joinCluster(services: Services, options: ClusterOptions): Promise<Dispatch> {
  const { url, duty, capacity } = options;
  const session = new Session(url);
  await session.query('select 1');
  const engine = new Engine({ ...services, sharedLimits: new PostgresLimits(services.store, session) });
  const commands = new Commands(
    services,
    engine,
    session,
    duty === 'own runs' ? COMMAND_LINE_TAKES_OVER_AFTER_MS : TAKE_OVER_AFTER_MS,
  );
  announceChanges(services, session);
  if (duty !== 'runs') relayChanges(services, session);

  const carrier =
    duty === 'own runs'
      ? new LocalDispatch(services, capacity, engine)
      : await queueCarrier(services, engine, session, commands, options);
  return {
    accept: (run) => carrier.accept(run),
    recover: (batchId) => carrier.recover(batchId),
    send: (runId, command) => commands.send(runId, command),
    stop: () => carrier.stop().finally(() => session.close()),
  };
}

async function queueCarrier(
  services: Services,
  engine: Engine,
  session: Session,
  commands: Commands,
  { url, duty, capacity, drainMs }: ClusterOptions,
): Promise<Omit<Dispatch, 'send'>> {
  const queue = new RunQueue(services, url);
  await queue.ready();
  let worker: RunWorker | undefined;
  return {
    async accept(run) {
      await storeAsQueued(services, engine, run, capacity.queued - queue.length);
      queue.add([run.record.id]);
      return undefined;
    },
    recover() {
      if (duty !== 'requests') worker = new RunWorker(url, engine, commands, capacity.working);
      const sweep = coalesce(() => queue.sweep());
      session.on('tick', () => sweep(['all']));
      queue
        .addUnfinished()
        .catch((error) => log.error({ err: driverError(error) }, 'Unfinished runs could not be listed.'));
    },
    async stop() {
      await (worker ? worker.drain(drainMs) : engine.stop());
      await queue.close();
    },
  };
}
