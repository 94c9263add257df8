import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, inArray, isNotNull, isNull, lt, lte, min, or, sql } from 'drizzle-orm';
import type { Services } from '../services.ts';
import type { Db, Store, Tables } from '../store/store.ts';
import { listExamples } from '../workflows/examples.ts';
import { artifactIdsIn, mentionsIn } from './mentions.ts';

const HOUR_MS = 3_600_000;
/** How long a file that was stored again, after the last run that used it, waits to be used. */
export const UPLOAD_GRACE_MS = 24 * HOUR_MS;
const IDS_PER_STATEMENT = 500;
const FILES_PER_TRANSACTION = 100;

/** Tables that only tell of what happened, and need no file. Any other table, a new one too, can keep one. */
const NOT_SEARCHED: (keyof Tables)[] = ['artifacts', 'runs', 'jobs', 'auditEntries', 'deliveries', 'recentCalls'];
/** Last, so that a draft saved during the search is seen; drafts first, since publishing copies from them. */
const SEARCHED_LAST: (keyof Tables)[] = ['workflows', 'definitions'];

/** Has the next sweep look at these files, which something that was in use until a time no longer needs. */
export async function release({ tables: { artifacts } }: Store, tx: Db, ids: string[], atMs: number): Promise<void> {
  // It always rises, so that a sweep under way can tell that the file has lost another user.
  const usedUntil = sql`case when ${artifacts.usedUntil} >= ${atMs} then ${artifacts.usedUntil} + 1 else ${atMs} end`;
  for (let start = 0; start < ids.length; start += IDS_PER_STATEMENT) {
    const some = ids.slice(start, start + IDS_PER_STATEMENT);
    await tx.update(artifacts).set({ usedUntil }).where(inArray(artifacts.id, some));
  }
}

/** Has the next sweep look at all files from before a time: uploads that nothing ever used are found no other way. */
export async function releaseOlderThan(store: Store, cutoffMs: number): Promise<void> {
  const { artifacts } = store.tables;
  await store.write((tx) =>
    tx
      .update(artifacts)
      .set({ usedUntil: sql`${artifacts.createdAt}` })
      .where(and(lt(artifacts.createdAt, cutoffMs), isNull(artifacts.usedUntil))),
  );
}

interface Candidate {
  id: string;
  createdAt: number;
  usedUntil: number | null;
}

async function candidates({ db, tables: { artifacts, runs } }: Store, nowMs: number): Promise<Candidate[]> {
  // A node stores its file a moment before the log names it, so what a live run may just have stored has to wait.
  const [oldest] = await db
    .select({ at: min(runs.startedAt) })
    .from(runs)
    .where(eq(runs.status, 'RUNNING'));
  const { id, createdAt, usedUntil } = artifacts;
  return db
    .select({ id, createdAt, usedUntil })
    .from(artifacts)
    .where(
      and(
        isNotNull(usedUntil),
        or(lte(createdAt, usedUntil), lt(createdAt, nowMs - UPLOAD_GRACE_MS)),
        lt(createdAt, Math.max(oldest?.at ?? nowMs, nowMs - HOUR_MS)),
      ),
    );
}

async function unmentioned(store: Store, ids: string[], signal: AbortSignal | undefined): Promise<Set<string>> {
  const unused = new Set(ids);
  for (const id of artifactIdsIn(JSON.stringify(await listExamples()))) unused.delete(id);
  const names = Object.keys(store.tables) as (keyof Tables)[];
  const first = names.filter((name) => !NOT_SEARCHED.includes(name) && !SEARCHED_LAST.includes(name));
  for (const name of [...first, ...SEARCHED_LAST]) {
    for await (const mentioned of mentionsIn(store, name)) {
      signal?.throwIfAborted();
      for (const id of mentioned) unused.delete(id);
      if (unused.size === 0) return unused;
    }
  }
  return unused;
}

interface SweepOptions {
  /** Awaited between choosing the files and searching for their users. */
  settle(): Promise<unknown>;
  signal?: AbortSignal;
}

/**
 * Deletes the released files that nothing mentions. Runs pay nothing for this: there are no reference counts to keep.
 * Storing a file again, or giving it to a run, changes its row, and a row that changed during the search is left alone.
 */
export async function sweepArtifacts(
  { store, artifacts: files }: Pick<Services, 'store' | 'artifacts'>,
  { settle, signal }: SweepOptions,
): Promise<void> {
  const { artifacts, blobRemovals } = store.tables;
  const released = await candidates(store, Date.now());
  if (released.length > 0) await settle();
  const ids = released.map(({ id }) => id);
  const unused = released.length > 0 ? await unmentioned(store, ids, signal) : new Set();

  for (let start = 0; start < released.length; start += FILES_PER_TRANSACTION) {
    await store.write(async (tx) => {
      for (const { id, createdAt, usedUntil } of released.slice(start, start + FILES_PER_TRANSACTION)) {
        const unchanged = and(
          eq(artifacts.id, id),
          eq(artifacts.createdAt, createdAt),
          eq(artifacts.usedUntil, usedUntil ?? 0),
        );
        if (unused.has(id)) {
          const [gone] = await tx.delete(artifacts).where(unchanged).returning({ sha256: artifacts.sha256 });
          if (gone)
            await tx
              .insert(blobRemovals)
              .values({ ...gone, begunAt: 0 })
              .onConflictDoNothing();
        } else {
          await tx.update(artifacts).set({ usedUntil: null }).where(unchanged);
        }
      }
    });
    await nextTurn();
  }
  await files.removals.carryOut();
}
