import { accountRouter, auditRouter, keysRouter, peopleRouter } from '../accounts/router.ts';
import { batchesRouter } from '../batches/router.ts';
import { connectionsRouter } from '../connections/router.ts';
import { consoleRouter } from '../console/router.ts';
import { jobsRouter } from '../jobs/router.ts';
import { retentionRouter } from '../retention/router.ts';
import { runsRouter } from '../runs/router.ts';
import { triggersRouter } from '../triggers/router.ts';
import { voicesRouter } from '../voices/router.ts';
import { workflowsRouter } from '../workflows/router.ts';
import { mergeRouters, router } from './trpc.ts';

/** All that clients can ask for. The browser calls it as tRPC, and scripts call the same procedures as REST. */
export const appRouter = router({
  workflows: workflowsRouter,
  runs: mergeRouters(runsRouter, consoleRouter),
  retention: retentionRouter,
  batches: batchesRouter,
  jobs: jobsRouter,
  connections: connectionsRouter,
  voices: voicesRouter,
  triggers: triggersRouter,
  account: accountRouter,
  people: peopleRouter,
  keys: keysRouter,
  audit: auditRouter,
});

export type AppRouter = typeof appRouter;
