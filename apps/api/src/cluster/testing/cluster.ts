import { startScriptedProvider } from '../../providers/testing/scripted-provider.ts';
import { WeirProcess, type WeirProcessOptions } from '../../testing/weir-process.ts';

/** One server that carries out no runs, and whatever processes a test adds. All end with the test. */
export async function startCluster({ onTestFinished }, { env = {}, limits = {} } = {}) {
  const provider = await startScriptedProvider();
  const connections = { ...provider.connections, chat: { ...provider.connections.chat, ...limits } };
  const api = await WeirProcess.start({ config: { connections }, env, flags: ['--no-worker'] });
  const others: WeirProcess[] = [];
  onTestFinished(async () => {
    await Promise.all(others.map((other) => other.stop('SIGKILL')));
    await api.close();
    await provider.close();
  });
  async function add(options: WeirProcessOptions) {
    const other = await api.sibling(options);
    others.push(other);
    return other;
  }
  return {
    api,
    provider,
    addWorker: (env = {}) => add({ worker: true, env }),
    addServer: () => add({ flags: ['--no-worker'] }),
  };
}
