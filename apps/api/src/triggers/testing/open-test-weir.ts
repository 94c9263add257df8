import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { openWeir } from '../../weir.ts';

/** The application in the test's own process, where the test moves the clock and starts the background work. */
export async function openTestWeir(now: string | number = Date.now()) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(now), shouldAdvanceTime: true });
  const data = await mkdtemp(join(tmpdir(), 'weir-test-'));
  const weir = await openWeir({ data });
  onTestFinished(async () => {
    await weir.close();
    vi.useRealTimers();
    vi.unstubAllEnvs();
    await rm(data, { recursive: true, force: true });
  });
  return weir;
}

/** It needs no sandbox, whose worker exists only in a build. */
export const passThrough = { format: 1, name: 'Pass', nodes: [{ id: 'pass', kind: 'CONTROL_NOOP' }] };
