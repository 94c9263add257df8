import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { afterAll, beforeAll, vi } from 'vitest';
import { createServer } from '../../http/server.ts';
import { TEST_API_KEY } from '../../testing/weir-process.ts';
import { openWeir, type Weir } from '../../weir.ts';
import { LINK_LIFETIME_MS } from '../links.ts';
import { OWNER } from '../owner.ts';
import { Visitor } from './sign-in.ts';

/** A real server inside the test's own process, for tests that look into it or move its clock. */
export function useLocalServer(env: Record<string, string> = {}) {
  const setting = {} as { weir: Weir; url: string };
  let dir: string;
  let app: FastifyInstance;
  beforeAll(async () => {
    dir = await mkdtemp(join(tmpdir(), 'weir-test-'));
    for (const [name, value] of Object.entries({ WEIR_API_KEY: TEST_API_KEY, ...env })) vi.stubEnv(name, value);
    setting.weir = await openWeir({ data: dir }).finally(vi.unstubAllEnvs);
    app = await createServer(setting.weir);
    setting.url = await app.listen({ host: '127.0.0.1', port: 0 });
  });
  afterAll(async () => {
    await app?.close();
    await setting.weir?.close();
    await rm(dir, { recursive: true, force: true });
  });
  return setting;
}

/** The owner, signed in by a link such as a start prints. */
export async function signInOwner({ weir, url }: { weir: Weir; url: string }) {
  const owner = new Visitor(url);
  await owner.useLink(await weir.accounts.links.issue({ personId: OWNER.id }, LINK_LIFETIME_MS.printed));
  return owner;
}
