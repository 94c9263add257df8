import { test as base, expect } from '@playwright/test';
import { Visitor } from '../../apps/api/src/accounts/testing/sign-in.ts';
import {
  type ScriptedProvider,
  startScriptedProvider,
} from '../../apps/api/src/providers/testing/scripted-provider.ts';
import { WeirProcess, type WeirProcessOptions } from '../../apps/api/src/testing/weir-process.ts';

interface Fixtures {
  /** Set with `test.use`. Its `config` goes over one that holds the scripted provider's connections. */
  weirOptions: WeirProcessOptions;
  provider: ScriptedProvider;
  /** The built server, on a free port and an empty data folder, for this test alone. */
  weir: WeirProcess;
  /** Uncaught errors and content security violations in any tab. One that is left here fails the test. */
  pageErrors: string[];
}

export const SIGNED_OUT = { cookies: [], origins: [] };

/** Pages are signed in as the owner, by the link that the server prints. `test.use({ storageState: SIGNED_OUT })` starts signed out. */
export const test = base.extend<Fixtures>({
  weirOptions: [{}, { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  async provider({}, use) {
    const provider = await startScriptedProvider();
    await use(provider);
    await provider.close();
  },

  async weir({ provider, weirOptions: { config, ...options } }, use) {
    const weir = await WeirProcess.start({ config: { connections: provider.connections, ...config }, ...options });
    await use(weir);
    await weir.close();
  },

  baseURL: ({ weir }, use) => use(weir.url),

  async storageState({ weir }, use) {
    const { cookies } = await Visitor.owner(weir);
    const scope = {
      domain: '127.0.0.1',
      path: '/',
      expires: -1,
      httpOnly: true,
      secure: false,
      sameSite: 'Lax' as const,
    };
    await use({ cookies: [...cookies].map(([name, value]) => ({ name, value, ...scope })), origins: [] });
  },

  pageErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('weberror', (thrown) => errors.push(String(thrown.error().stack ?? thrown.error())));
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
          reportError(new Error(`The content security policy's ${violatedDirective} blocked ${blockedURI}.`)),
        ),
      );
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export { expectAccessible } from './accessibility.ts';
export { expect };
