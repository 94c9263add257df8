import { causeOf } from '@weir/core';
import type { Client } from './client.ts';
import { EXIT, type ExitCode } from './exit.ts';
import { followRun } from './follow-run.ts';
import { parseInputs } from './inputs.ts';
import { onInterrupt } from './interrupt.ts';
import { type ResultOptions, report } from './outcome.ts';
import { note } from './terminal.ts';
import { withClient } from './with-client.ts';
import { readValidWorkflow } from './workflow-file.ts';

export interface RunOptions extends ResultOptions {
  input?: string[];
  dryRun?: boolean;
}

/** Sees the run that `begin` sets going through to its end, and reports it. Ctrl-C cancels it. */
export async function carryOut(
  client: Client,
  begin: () => Promise<{ id: string }>,
  options: ResultOptions,
): Promise<ExitCode> {
  let canceling: Promise<unknown> | undefined;
  const stopListening = onInterrupt(() => {
    note('\nCanceling. Press Ctrl-C again to leave at once.');
    canceling = begun.then(({ id }) => client.api.runs.cancel.mutate({ id })).catch((error) => note(causeOf(error)));
  });
  const begun = begin();
  let id: string;
  try {
    ({ id } = await begun);
    await followRun(client, id);
    await canceling;
  } finally {
    stopListening();
  }
  const code = await report(client, id, options);
  return canceling && code === EXIT.canceled ? EXIT.interrupted : code;
}

export async function runFile(path: string, options: RunOptions): Promise<ExitCode> {
  const workflow = await readValidWorkflow(path);
  return withClient(options, async (client) => {
    const inputs = await parseInputs(client, workflow, options.input ?? []);
    return carryOut(client, () => client.api.runs.start.mutate({ workflow, inputs, dryRun: options.dryRun }), options);
  });
}
