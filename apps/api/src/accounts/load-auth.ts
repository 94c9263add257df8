import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Secrets } from '../secrets/secrets.ts';
import { Setting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import type { Auth } from './better-auth.ts';

export type LoadAuth = () => Promise<Auth>;

/** better-auth is large, so it is loaded for the first browser. Starting up and API keys do without it. */
export function authLoader(store: Store, secrets: Secrets, publicUrl: URL | undefined): LoadAuth {
  async function load(): Promise<Auth> {
    // Browsers share cookies among a host's ports, so each installation has its own name for them.
    const prefix = new Setting(store, 'cookiePrefix', z.string().optional());
    const cookiePrefix = (await prefix.get()) ?? (await prefix.setOnce(`weir-${randomBytes(4).toString('hex')}`));
    const { createAuth } = await import('./better-auth.ts');
    const secret = secrets.derive('sessions').toString('base64url');
    return createAuth(store, { secret, cookiePrefix: cookiePrefix as string, publicUrl });
  }

  let loading: Promise<Auth> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
