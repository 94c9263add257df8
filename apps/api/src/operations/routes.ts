import type { FastifyInstance } from 'fastify';
import { Refusal } from '../refusal.ts';
import type { RunChange } from '../runs/feed.ts';
import type { Services } from '../services.ts';
import type { Metrics } from './metrics.ts';
import { readinessOf } from './readiness.ts';
import { logRuns } from './run-logging.ts';

/** Loads the metrics with the first run or the first scrape, and misses nothing meanwhile. */
function lazyMetrics({ store, feed }: Pick<Services, 'store' | 'feed'>): () => Promise<Metrics> {
  const early: RunChange[] = [];
  let metrics: Metrics | undefined;
  let loading: Promise<Metrics> | undefined;
  const load = (): Promise<Metrics> => {
    loading ??= import('./metrics.ts').then((module) => {
      metrics = new module.Metrics(store);
      for (const change of early.splice(0)) metrics.observe(change);
      return metrics;
    });
    return loading;
  };
  feed.onAnyRun((change) => {
    if (metrics) return metrics.observe(change);
    early.push(change);
    void load();
  });
  return load;
}

/** What operators watch a server by: its log, its readiness and its metrics. */
export async function operationsRoutes(
  app: FastifyInstance,
  services: Pick<Services, 'store' | 'feed'>,
): Promise<void> {
  logRuns(services.feed);

  const isReady = readinessOf(services.store);
  app.get('/api/health', { config: { role: 'public' } }, async () => {
    if (await isReady()) return { status: 'ready' };
    throw new Refusal('SERVICE_UNAVAILABLE', "The database takes no writes. The server's log has the details.");
  });

  const metrics = lazyMetrics(services);
  app.get('/metrics', { config: { role: 'viewer' } }, async (_request, reply) =>
    reply.type('text/plain; version=0.0.4; charset=utf-8').send(await (await metrics()).scrape()),
  );
}
