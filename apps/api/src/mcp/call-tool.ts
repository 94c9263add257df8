import type { CallToolResult, Progress, ServerContext } from '@modelcontextprotocol/server';
import { own, type Plan, type Values } from '@weir/core';
import { follow } from '../runs/follow.ts';
import type { RunView } from '../runs/view.ts';
import type { Weir } from '../weir.ts';
import { fileBlocks, holdsFiles, storeUploads } from './files.ts';
import type { OpenCalls } from './open-calls.ts';
import { RunProgress } from './progress.ts';
import { argumentName, outputTypes } from './tools.ts';

/** Clients give up on a call that is silent for long, commonly a minute. */
const HEARTBEAT_MS = 10_000;

export interface Caller {
  name: string;
  /** For a client that cancels with a request of its own. */
  openCalls?: OpenCalls;
  /** Whether a cut connection is the client's way to cancel. */
  cancelsByLeaving(): boolean;
}

export const toolError = (text: string): CallToolResult => ({ isError: true, content: [{ type: 'text', text }] });

async function inputsFrom({ artifacts }: Weir, { workflow }: Plan, args: Values): Promise<Values> {
  const names = new Map(Object.keys(workflow.inputs ?? {}).map((name) => [argumentName(name), name]));
  const inputs: [string, unknown][] = [];
  for (const [argument, value] of Object.entries(args)) {
    const name = names.get(argument) ?? argument;
    const type = own(workflow.inputs, name)?.type;
    inputs.push([name, type && holdsFiles(type) ? await storeUploads(artifacts, value) : value]);
  }
  return Object.fromEntries(inputs);
}

async function resultOf({ artifacts }: Weir, plan: Plan, run: RunView): Promise<CallToolResult> {
  const { id, status, error, outputs } = run;
  if (error) {
    return toolError(`The run ${id} failed${error.node ? ` at "${error.node}"` : ''}. ${error.code}: ${error.message}`);
  }
  if (status !== 'COMPLETED' && status !== 'SKIPPED') return toolError(`The run ${id} is ${status.toLowerCase()}.`);
  const files = outputTypes(plan)
    .filter(([, type]) => holdsFiles(type))
    .map(([name]): [string, unknown] => [name, own(outputs, name)]);
  const text = status === 'SKIPPED' ? `The run ${id} was skipped: it gave no output.` : JSON.stringify(outputs);
  return { content: [{ type: 'text', text }, ...(await fileBlocks(artifacts, files))], structuredContent: outputs };
}

/** Resolves when the run has ended or the caller has left. */
async function reportUntilEnd(weir: Weir, runId: string, plan: Plan, { mcpReq }: ServerContext): Promise<void> {
  const progressToken = mcpReq._meta?.progressToken;
  const progress = new RunProgress(plan.nodes.length);
  const report = async (params: Progress | undefined = progress.next()): Promise<void> => {
    if (progressToken === undefined || !params) return;
    // A report that cannot be sent means that the caller has left, which the signal tells.
    await mcpReq.notify({ method: 'notifications/progress', params: { ...params, progressToken } }).catch(() => {});
  };
  const heartbeat = setInterval(() => report(), HEARTBEAT_MS);
  try {
    for await (const events of follow(weir, runId, 0, mcpReq.signal)) if (progress.take(events)) await report();
  } finally {
    clearInterval(heartbeat);
  }
}

/** Runs a workflow's latest published version to its end. */
export async function callTool(
  weir: Weir,
  caller: Caller,
  { workflowId, args }: { workflowId: string; args: Values },
  context: ServerContext,
): Promise<CallToolResult> {
  const { id: requestId, signal } = context.mcpReq;
  const { version, definition } = await weir.workflows.version(workflowId);
  const { plan } = definition;
  const { id } = await weir.runs.start(
    { workflowId, version, inputs: await inputsFrom(weir, plan, args) },
    caller.name,
  );
  await caller.openCalls?.add(requestId, id);

  await reportUntilEnd(weir, id, plan, context);
  if (signal.aborted) {
    if (caller.cancelsByLeaving()) await weir.runs.cancel(id, caller.name);
    return toolError('The caller has left.');
  }
  await caller.openCalls?.remove(requestId, id);
  return resultOf(weir, plan, await weir.runs.get(id));
}
