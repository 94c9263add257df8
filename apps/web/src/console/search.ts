// What the console's pages keep in their addresses. The route list loads this, so it imports nothing heavy.

export const SPANS_MS = { hour: 3_600_000, day: 86_400_000, week: 7 * 86_400_000, month: 30 * 86_400_000 };
export type Span = keyof typeof SPANS_MS;
export const SPANS = Object.keys(SPANS_MS) as Span[];

export const STATE_FILTERS = ['LIVE', 'QUEUED', 'RUNNING', 'COMPLETED', 'FAILED', 'CANCELED', 'SKIPPED'] as const;
export const DETAIL_TABS = ['timeline', 'events', 'jobs'] as const;

type Given = Record<string, unknown>;

// A value that makes no sense is dropped, so that a mangled link still opens its page.
const oneOf = <Value>(values: readonly Value[], given: unknown): Value | undefined =>
  values.find((value) => value === given);
const text = (given: unknown): string | undefined =>
  typeof given === 'string' || typeof given === 'number' ? String(given).slice(0, 200) || undefined : undefined;
const time = (given: unknown): number | undefined =>
  typeof given === 'number' && Number.isInteger(given) && given >= 0 && given < 2 ** 48 ? given : undefined;

export interface RunsSearch {
  view?: 'needs-you';
  search?: string;
  status?: (typeof STATE_FILTERS)[number];
  workflowId?: string;
  batchId?: string;
  dryRun?: boolean;
  last?: Span;
  since?: number;
  until?: number;
}

export const runsSearch = (given: Given): RunsSearch => ({
  view: oneOf(['needs-you'] as const, given.view),
  search: text(given.search),
  status: oneOf(STATE_FILTERS, given.status),
  workflowId: text(given.workflowId),
  batchId: text(given.batchId),
  dryRun: oneOf([true, false], given.dryRun),
  last: oneOf(SPANS, given.last),
  since: time(given.since),
  until: time(given.until),
});

export const runSearch = (given: Given): { node?: string; tab?: (typeof DETAIL_TABS)[number] } => ({
  node: text(given.node),
  tab: oneOf(DETAIL_TABS, given.tab),
});

export interface OverviewSearch {
  last?: Span;
  workflowId?: string;
  dryRun?: true;
  by?: 'model';
}

export const overviewSearch = (given: Given): OverviewSearch => ({
  last: oneOf(SPANS, given.last),
  workflowId: text(given.workflowId),
  dryRun: oneOf([true] as const, given.dryRun),
  by: oneOf(['model'] as const, given.by),
});
