import { RUN_END_STATUSES, RUN_LIVE_STATUSES } from '@weir/core';
import { count, inArray, sum } from 'drizzle-orm';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { RunChange } from '../runs/feed.ts';
import type { Store } from '../store/store.ts';
import { endsRun } from './run-logging.ts';

/** From a run of scripts alone to one that waits for a video. */
const SECONDS = [0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 300, 900, 3600];

/** Counters tell of this process, and gauges of the database. No label holds anything that a user named. */
export class Metrics {
  readonly #store: Store;
  readonly #registry = new Registry();
  readonly #runs = this.#counter('weir_runs_total', 'Runs that have ended.', 'status', 'dry_run');
  readonly #failures = this.#counter('weir_node_failures_total', 'Nodes that have failed, by error code.', 'code');
  readonly #retries = this.#counter('weir_retries_total', 'Attempts made again, by the budget spent.', 'budget');
  readonly #calls = this.#counter('weir_provider_calls_total', 'Calls made to providers.');
  readonly #tokens = this.#counter('weir_tokens_total', 'Tokens that providers have reported.');
  readonly #cost = this.#counter('weir_cost_usd_total', 'The cost of the calls whose price is known.');
  readonly #duration = this.#histogram('weir_run_duration_seconds', 'From acceptance to the end of a run.');
  readonly #queueWait = this.#histogram('weir_run_queue_seconds', 'From acceptance to the start of a run.');
  readonly #live = this.#gauge('weir_live_runs', 'Runs that have not ended.', 'status');
  readonly #approvals = this.#gauge('weir_waiting_approvals', 'Nodes that wait for a person.');
  #watchesProcess = false;

  constructor(store: Store) {
    this.#store = store;
    // A series that appears with its first count would hide that count from `rate`.
    for (const status of RUN_END_STATUSES) this.#runs.labels(status, 'false').inc(0);
  }

  observe(change: RunChange): void {
    const { status, dryRun, createdAt, endedAt } = change.record;
    for (const event of change.events) {
      if (event.type === 'STARTED') this.#queueWait.observe((event.at - createdAt) / 1000);
      else if (event.type === 'NODE_RETRYING') this.#retries.labels(event.budget).inc();
      else if (event.type === 'NODE_FAILED' && event.item === undefined) this.#failures.labels(event.error.code).inc();
      else if (event.type === 'NODE_PROGRESS' && !dryRun) {
        if (event.call) this.#calls.inc();
        if (event.usage && event.usage.tokens > 0) this.#tokens.inc(event.usage.tokens);
        if (event.usage?.costUsd && event.usage.costUsd > 0) this.#cost.inc(event.usage.costUsd);
      }
    }
    if (!endsRun(change)) return;
    this.#runs.labels(status, String(dryRun)).inc();
    this.#duration.observe(((endedAt ?? createdAt) - createdAt) / 1000);
  }

  async scrape(): Promise<string> {
    // It samples the event loop all the time, which only a server that is scraped should pay for.
    if (!this.#watchesProcess) collectDefaultMetrics({ register: this.#registry });
    this.#watchesProcess = true;

    const { runs } = this.#store.tables;
    const groups = await this.#store.db
      .select({ status: runs.status, runs: count(), approvals: sum(runs.approvals).mapWith(Number) })
      .from(runs)
      .where(inArray(runs.status, RUN_LIVE_STATUSES))
      .groupBy(runs.status);
    for (const status of RUN_LIVE_STATUSES)
      this.#live.labels(status).set(groups.find((group) => group.status === status)?.runs ?? 0);
    this.#approvals.set(groups.reduce((total, { approvals }) => total + approvals, 0));
    return this.#registry.metrics();
  }

  #counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name, help, labelNames, registers: [this.#registry] });
  }

  #gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ name, help, labelNames, registers: [this.#registry] });
  }

  #histogram(name: string, help: string): Histogram {
    return new Histogram({ name, help, buckets: SECONDS, registers: [this.#registry] });
  }
}
