import { sql } from 'drizzle-orm';
import type { RunRecord } from '../runs/record.ts';
import type { Services } from '../services.ts';
import { coalesce } from './coalesce.ts';
import type { Session } from './session.ts';

/** Tells the other processes of this one's commits. */
export function announceChanges({ feed }: Services, session: Session): void {
  const announce = coalesce((ids) => session.cue('runsChanged', ids));
  feed.onAnyRun(({ record, elsewhere }) => elsewhere || announce([record.id]));
}

/** Puts the other processes' commits on this one's feed, so that a run can be watched from anywhere. */
export function relayChanges({ feed, store }: Services, session: Session): void {
  const { runs } = store.tables;
  const query = store.db
    .select()
    .from(runs)
    .where(sql`${runs.id} = any(${sql.placeholder('ids')})`)
    .prepare('changed_runs');
  const reading = (tell: (record: RunRecord) => void) =>
    coalesce(async (ids) => {
      for (const record of await query.execute({ ids })) tell(record);
    });

  session.on(
    'runsChanged',
    reading((record) => feed.publish({ record, events: [], elsewhere: true })),
  );
  const remind = reading((record) => feed.remind(record));
  session.on('tick', () => remind(feed.watchedRuns()));
}
