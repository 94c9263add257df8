import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Artifacts } from '../artifacts/artifacts.ts';
import { folderBlobs } from '../artifacts/blobs.ts';
import { openStore } from '../store/open-store.ts';
import type { Store } from '../store/store.ts';
import { mentionsIn } from './mentions.ts';
import { release, sweepArtifacts } from './sweep-artifacts.ts';

describe('a sweep', () => {
  let dir: string;
  let store: Store;
  let artifacts: Artifacts;
  beforeEach(async () => {
    dir = await mkdtemp(join(tmpdir(), 'weir-sweep-'));
    store = await openStore(dir, undefined);
    artifacts = new Artifacts(store, folderBlobs(join(dir, 'artifacts')), dir);
    vi.useFakeTimers({ toFake: ['Date'] });
  });
  afterEach(async () => {
    vi.useRealTimers();
    await store.close();
    await rm(dir, { recursive: true });
  });

  const save = (name = 'a.txt') => artifacts.save([Buffer.from('water')], { name });
  const read = async (file: Awaited<ReturnType<typeof save>>) => readFile((await artifacts.local(file)).path, 'utf8');
  const sweep = (settle: () => Promise<unknown> = async () => {}) => sweepArtifacts({ store, artifacts }, { settle });
  async function released() {
    const file = await save();
    await store.write((tx) => release(store, tx, [file.id], Date.now()));
    vi.advanceTimersByTime(10);
    return file;
  }

  it('spares a file that is stored again while it searches, for a day', async () => {
    const file = await released();
    await sweep(save);
    await sweep();
    expect(await read(file)).toBe('water');

    vi.advanceTimersByTime(25 * 3_600_000);
    await sweep();
    expect(await artifacts.find(file.id)).toBeUndefined();
  });

  it('spares a file that a run is given while it searches', async () => {
    const file = await released();
    await sweep(() => artifacts.find(file.id, { toUse: true }));
    expect(await read(file)).toBe('water');
  });

  it.each(['a.txt', 'b.txt'])(
    'lets a save of the same bytes, as %s, outlast the removal of their blob',
    async (name) => {
      await released();
      const { remove } = artifacts.blobs;
      const waiting = vi.spyOn(artifacts.removals, 'settled');
      let saving: ReturnType<typeof save> | undefined;
      artifacts.blobs.remove = async (sha256) => {
        saving = save(name);
        await expect.poll(() => waiting.mock.calls.length).toBe(1);
        // A save that did not wait would be done by now.
        await Promise.race([saving, new Promise((resolve) => setTimeout(resolve, 100))]);
        await remove(sha256);
      };
      await sweep();
      const file = await saving;
      expect(file && (await read(file))).toBe('water');
    },
  );

  it('finishes a removal that was cut short', async () => {
    const { path } = await artifacts.local(await released());
    vi.spyOn(artifacts.blobs, 'remove').mockRejectedValueOnce(new Error('cut'));
    await expect(sweep()).rejects.toThrow('cut');
    vi.advanceTimersByTime(61_000);
    await sweep();
    await expect(readFile(path)).rejects.toThrow('ENOENT');
  });

  it('reads every row once, across pages of small and large ones', async () => {
    const ids = Array.from({ length: 1200 }, (_, index) => index.toString(16).padStart(32, '0'));
    const rows = ids.map((id, index) => ({
      runId: `run ${index % 3}`,
      lastSeq: index,
      events: `"${id}" ${index % 400 === 7 ? 'x'.repeat(2_100_000) : ''}`,
    }));
    await store.write((tx) => tx.insert(store.tables.runEvents).values(rows));
    const found = [];
    for await (const page of mentionsIn(store, 'runEvents')) found.push(...page);
    expect(found.sort()).toEqual(ids);
  });
});
