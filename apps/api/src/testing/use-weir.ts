import { afterAll, beforeAll } from 'vitest';
import { type ScriptedProvider, startScriptedProvider } from '../providers/testing/scripted-provider.ts';
import { WeirProcess, type WeirProcessOptions } from './weir-process.ts';

/** One real server, connected to one scripted provider, for the tests of a file or a `describe`. */
export function useWeir(options: (provider: ScriptedProvider) => WeirProcessOptions = () => ({})) {
  const setting = {} as { weir: WeirProcess; provider: ScriptedProvider };
  beforeAll(async () => {
    setting.provider = await startScriptedProvider();
    const { config, ...rest } = options(setting.provider);
    setting.weir = await WeirProcess.start({
      config: { connections: setting.provider.connections, ...config },
      ...rest,
    });
  });
  afterAll(async () => {
    await setting.weir?.close();
    await setting.provider?.close();
  });
  return setting;
}
