import { resolve } from 'node:path';
import { causeOf } from '@weir/core';
import { type Accounts, createAccounts } from './accounts/accounts.ts';
import { Batches } from './batches/batches.ts';
import { readConfig } from './config.ts';
import { LocalDispatch } from './engine/local-dispatch.ts';
import { type Environment, readEnvironment } from './environment.ts';
import { log } from './log.ts';
import { Retention } from './retention/retention.ts';
import type { Dispatch, Duty } from './runs/dispatch.ts';
import { Runs } from './runs/runs.ts';
import { openSecrets } from './secrets/open-secrets.ts';
import { createServices, type Services } from './services.ts';
import { openDataFolder } from './store/data-folder.ts';
import { openStore } from './store/open-store.ts';
import { Destinations } from './triggers/destinations.ts';
import { Triggers } from './triggers/triggers.ts';
import { storeExampleFiles } from './workflows/examples.ts';

export interface WeirOptions {
  data: string;
  config?: string;
}

/** The whole application, with no interface attached. The server and the command line each open one. */
export interface Weir extends Services {
  runs: Runs;
  batches: Batches;
  dispatch: Dispatch;
  triggers: Triggers;
  retention: Retention;
  accounts: Accounts;
  publicUrl: URL | undefined;
  close(): Promise<void>;
}

async function openDispatch(services: Services, env: Environment, duty: Duty): Promise<Dispatch> {
  const capacity = { working: env.WEIR_MAX_WORKING_RUNS, queued: env.WEIR_MAX_QUEUED_RUNS };
  if (!env.WEIR_DATABASE_URL) return new LocalDispatch(services, capacity);
  const { joinCluster } = await import('./cluster/cluster-dispatch.ts');
  return joinCluster(services, { url: env.WEIR_DATABASE_URL, duty, capacity, drainMs: env.WEIR_DRAIN_SECONDS * 1000 });
}

export async function openWeir(options: WeirOptions, duty: Duty = 'own runs'): Promise<Weir> {
  const env = readEnvironment();
  const config = await readConfig(options.config);
  const dataDir = resolve(options.data);
  const releaseDataFolder = await openDataFolder(dataDir, { shared: env.WEIR_DATABASE_URL !== undefined });
  const store = await openStore(dataDir, env.WEIR_DATABASE_URL);
  const secrets = await openSecrets(store, dataDir, env.WEIR_ENCRYPTION_KEY).catch(async (error) => {
    await store.close();
    throw error;
  });
  const services = await createServices(store, secrets, dataDir, config, env);
  // A full disk must not keep the server from starting and saying so.
  await storeExampleFiles(services.artifacts).catch((error) =>
    log.warn(`The examples' files were not stored: ${causeOf(error)}`),
  );
  const dispatch = await openDispatch(services, env, duty);
  const runs = new Runs(services, dispatch);
  const batches = new Batches(services, runs, dispatch);
  const retention = new Retention(services);

  const accounts = createAccounts(store, secrets, env);

  return {
    ...services,
    retention,
    dispatch,
    runs,
    batches,
    accounts,
    triggers: new Triggers(services, new Destinations(env.WEIR_CALLBACK_PRIVATE_HOSTS)),
    publicUrl: env.WEIR_PUBLIC_URL,
    async close() {
      await retention.stop();
      await batches.feeders.stop();
      await dispatch.stop();
      await accounts.audit.flush();
      await services.sandbox.close();
      await store.close();
      releaseDataFolder();
    },
  };
}
