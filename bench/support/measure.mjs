// What every benchmark shares. One can be run alone with `npx tsx bench/NAME.mjs`, on the build in WEIR_BUILD_DIR.
import { execFileSync } from 'node:child_process';
import { startScriptedProvider } from '../../apps/api/src/providers/testing/scripted-provider.ts';
import { WeirProcess } from '../../apps/api/src/testing/weir-process.ts';

export { flow, node } from '@weir/core/testing';
export * from './timing.mjs';

/** Gives `work` a fresh server with its defaults, and a provider that answers at once. */
export async function withWeir(work, { config, ...options } = {}) {
  const provider = await startScriptedProvider();
  const weir = await WeirProcess.start({ config: { connections: provider.connections, ...config }, ...options });
  try {
    return await work(weir, provider);
  } finally {
    await weir.close();
    await provider.close();
  }
}

/** Publishes a workflow, and gives a function that runs it to its end and checks that it completed. */
export async function runnerFor(weir, workflow) {
  const { id } = await weir.post('/workflows', { workflow });
  return async (inputs) => {
    const run = await weir.post('/runs', { workflowId: id, inputs, wait: true });
    if (run.status !== 'COMPLETED') throw new Error(`A run ended ${run.status}: ${run.error?.message}`);
    return run;
  };
}

/** A server's resident memory. */
export const memoryMb = ({ child }) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
