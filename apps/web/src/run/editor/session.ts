import { isTRPCClientError } from '@trpc/client';
import { hasEnded, own, type Problem, upTo, type Values, type Workflow } from '@weir/core';
import { create } from 'zustand';
import { can } from '../../accounts/session.ts';
import { api } from '../../api/client.ts';
import { useAnalysis } from '../../editor/analysis-store.ts';
import { currentWorkflow, useDocument } from '../../editor/document/document-store.ts';
import { useView } from '../../editor/view-store.ts';
import { validationMessages } from '../../i18n/validation-messages.ts';
import { toastError } from '../../ui/toast.tsx';
import { followRun } from '../follow-run.ts';
import { defaultsOf, fitting, missingInputs, withoutDefaults } from '../inputs.ts';
import { shownRun, showRun } from '../run-store.ts';
import type { RunView } from '../run-view.ts';

/** A wish to run what is on screen. */
export interface Order {
  dryRun: boolean;
  upTo?: string;
  /** The run whose results may be reused, but for those in `from`. */
  retryOf?: string;
  from?: string[];
}

export type InspectorTab = 'settings' | 'run';

interface Session {
  /** The inputs that were last given, where they differ from the defaults. */
  values: Values;
  tab: InspectorTab;
  starting?: Order;
  asking?: Order;
  refused?: { order: Order; problems: Problem[] };
}

const FRESH: Session = { values: {}, tab: 'settings' };

/** The open workflow's runs, as the editor starts and shows them. */
export const useSession = create<Session>(() => FRESH);

let following = new AbortController();
/** Aborts when the editor is left, after which no reply may touch the next workflow's session. */
let open = new AbortController();

export function clearRun(): void {
  following.abort();
  following = new AbortController();
  showRun(undefined);
}

async function show(id: string): Promise<void> {
  following.abort();
  following = new AbortController();
  showRun(await followRun(id, AbortSignal.any([following.signal, open.signal])));
}

export function openRunTab(): void {
  useSession.setState({ tab: 'run' });
  useView.setState({ inspectorOpen: true });
}

/** Shows the workflow's latest run again, and takes up its inputs. Gives the way to close the session. */
export function openSession(workflowId: string): () => void {
  const session = new AbortController();
  open = session;
  async function restore(): Promise<void> {
    const [latest] = (await api.runs.list.query({ workflowId, limit: 1 }, { signal: session.signal })).runs;
    if (!latest || shownRun() || useSession.getState().starting) return;
    await show(latest.id);
    const { workflow, inputs } = (shownRun() as RunView).facts;
    useSession.setState({ values: withoutDefaults(workflow, inputs) });
    if (!hasEnded(latest.status)) useSession.setState({ tab: 'run' });
  }
  // The editor works without it, and says so by itself when the server is away.
  restore().catch(() => {});
  return () => {
    session.abort();
    clearRun();
    useSession.setState(FRESH, true);
  };
}

export const workflowFor = (order: Order): Workflow =>
  order.upTo === undefined ? currentWorkflow() : upTo(currentWorkflow(), order.upTo);

/** The last values given. A retry keeps its run's own, whatever has been typed into the form since. */
export function valuesFor(order: Order): Values {
  const { values } = useSession.getState();
  const earlier = order.retryOf ? shownRun()?.facts : undefined;
  if (!earlier) return fitting(workflowFor(order), values);
  const added = Object.entries(values).filter(([name]) => !own(earlier.workflow.inputs, name));
  return fitting(workflowFor(order), {
    ...Object.fromEntries(added),
    ...withoutDefaults(earlier.workflow, earlier.inputs),
  });
}

export function remember(order: Order, values: Values): void {
  const asked = workflowFor(order).inputs ?? {};
  const others = Object.entries(useSession.getState().values).filter(([name]) => !Object.hasOwn(asked, name));
  useSession.setState({ values: { ...Object.fromEntries(others), ...values } });
}

/** The editor's list lags a pause in typing behind, so it is asked only whether to look. The server checks again. */
async function problemsOf(workflow: Workflow): Promise<Problem[]> {
  const { problems } = useAnalysis.getState();
  if (problems.length === 0) return problems;
  const parsers = await import('../../editor/syntax-check.ts').catch(() => undefined);
  return parsers?.validate(workflow, validationMessages()) ?? problems;
}

/** Runs what is on screen. It asks for the inputs first if told to, or if one of them has no value. */
export async function requestOrder(order: Order, { ask = false } = {}): Promise<void> {
  const workflow = workflowFor(order);
  const problems = await problemsOf(workflow);
  const hasInputs = Object.keys(workflow.inputs ?? {}).length > 0;
  const values = valuesFor(order);
  const lacksInputs = missingInputs(workflow, values).length > 0;
  if (problems.length > 0) useSession.setState({ refused: { order, problems } });
  else if ((ask && hasInputs) || lacksInputs) useSession.setState({ asking: order, refused: undefined });
  else await start(order, values);
}

export async function start(order: Order, values: Values): Promise<void> {
  if (useSession.getState().starting) return;
  const { signal } = open;
  const { dryRun, retryOf, from } = order;
  const workflow = workflowFor(order);
  // Defaults are sent too: a retry would otherwise keep the earlier run's, though they have been edited since.
  const inputs = { ...defaultsOf(workflow), ...values };
  // An operator may bring no workflow, and runs the published one that is on screen.
  const request = can('editor') ? { workflow, inputs } : { upTo: order.upTo, inputs };
  useSession.setState({ starting: order, refused: undefined });
  let outcome: Partial<Session> = { asking: undefined };
  try {
    const { id } = await (retryOf
      ? api.runs.retry.mutate({ ...request, id: retryOf, from })
      : api.runs.start.mutate({ ...request, dryRun, workflowId: useDocument.getState().id }));
    signal.throwIfAborted();
    await show(id);
    openRunTab();
  } catch (error) {
    const problems: Problem[] | undefined = isTRPCClientError(error) ? error.data?.problems : undefined;
    outcome = problems ? { asking: undefined, refused: { order, problems } } : {};
    if (!problems && !signal.aborted) toastError(error);
  }
  if (!signal.aborted) useSession.setState({ ...outcome, starting: undefined });
}

/** Runs what is on screen, reusing whatever the shown run completed and the edits since have not touched. */
export function retryShown(from?: string[]): void {
  const run = shownRun();
  if (run?.ended) void requestOrder({ dryRun: run.facts.dryRun, retryOf: run.facts.id, from });
}

/** Runs one node afresh, with what it needs reused from the shown run where that is possible. */
export function runUpTo(id: string, dryRun: boolean): void {
  const run = shownRun();
  const reuse = run?.ended && run.facts.dryRun === dryRun && { retryOf: run.facts.id, from: [id] };
  void requestOrder({ dryRun, upTo: id, ...reuse });
}
