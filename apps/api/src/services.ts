import { Artifacts } from './artifacts/artifacts.ts';
import { openBlobs, tempDirOf } from './artifacts/open-blobs.ts';
import { Claims } from './batches/claims.ts';
import type { Config } from './config.ts';
import { Connections } from './connections/connections.ts';
import type { SharedLimits } from './connections/slots.ts';
import type { Environment } from './environment.ts';
import { Jobs } from './jobs/jobs.ts';
import { Feed } from './runs/feed.ts';
import { History } from './runs/history.ts';
import { Sandbox } from './sandbox/sandbox.ts';
import type { Secrets } from './secrets/secrets.ts';
import type { Store } from './store/store.ts';
import { Voices } from './voices/voices.ts';
import { Definitions } from './workflows/definitions.ts';
import { Workflows } from './workflows/workflows.ts';

/** What runs are made from and carried out with. None of it knows about HTTP or about who is asking. */
export interface Services {
  store: Store;
  secrets: Secrets;
  definitions: Definitions;
  workflows: Workflows;
  history: History;
  feed: Feed;
  jobs: Jobs;
  claims: Claims;
  artifacts: Artifacts;
  voices: Voices;
  connections: Connections;
  sharedLimits?: SharedLimits;
  sandbox: Sandbox;
}

export async function createServices(
  store: Store,
  secrets: Secrets,
  dataDir: string,
  config: Config,
  env: Environment,
): Promise<Services> {
  const definitions = new Definitions(store);
  return {
    store,
    secrets,
    definitions,
    workflows: new Workflows(store, definitions),
    history: new History(store, definitions),
    feed: new Feed(),
    jobs: new Jobs(store),
    claims: new Claims(store),
    artifacts: new Artifacts(store, await openBlobs(dataDir, env), tempDirOf(dataDir)),
    voices: new Voices(store),
    connections: new Connections(store, secrets, config),
    sandbox: new Sandbox(),
  };
}
