import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Mutex } from 'async-mutex';
import pg from 'pg';
import { z } from 'zod';

const CHANNEL = 'weir';
const TICK_MS = 2000;
/** PostgreSQL ends the session of a process that has frozen, and so frees its locks. */
const SILENCE_MS = 8000;
/** A notification holds 8,000 bytes. */
const NAMES_PER_CUE = 100;

const cueSchema = z.object({
  from: z.string(),
  topic: z.enum(['runsChanged', 'commandSent', 'slotWanted']),
  names: z.array(z.string()),
});
type Topic = z.infer<typeof cueSchema>['topic'];

/**
 * This process's standing connection to PostgreSQL, for cues from other processes and for locks that die with it.
 * A cue only says what to read again, and may be lost: whoever listens also looks for itself at each `tick`.
 */
export class Session extends EventEmitter<Record<Topic, [names: string[]]> & { tick: []; lost: [] }> {
  readonly #id = randomUUID();
  readonly #url: string;
  readonly #turns = new Mutex();
  readonly #timer: NodeJS.Timeout;
  #client: pg.Client | undefined;

  constructor(url: string) {
    super();
    this.#url = url;
    const tick = (): void => {
      if (!this.#turns.isLocked()) this.query('select 1').catch(() => {});
      this.emit('tick');
    };
    this.#timer = setInterval(tick, TICK_MS).unref();
  }

  /** Connects again if it has to. */
  query<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.#turns.runExclusive(async () => {
      this.#client ??= await this.#connect();
      return (await this.#client.query<Row>(text, values)).rows;
    });
  }

  async cue(topic: Topic, names: string[]): Promise<void> {
    for (let at = 0; at < names.length; at += NAMES_PER_CUE) {
      const cue = { from: this.#id, topic, names: names.slice(at, at + NAMES_PER_CUE) };
      await this.query('select pg_notify($1, $2)', [CHANNEL, JSON.stringify(cue)]).catch(() => {});
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#turns.runExclusive(() => this.#client?.end());
  }

  async #connect(): Promise<pg.Client> {
    const client = new pg.Client({ connectionString: this.#url, connectionTimeoutMillis: SILENCE_MS, keepAlive: true });
    client.on('error', () => void client.end());
    client.on('end', () => {
      if (this.#client !== client) return;
      this.#client = undefined;
      this.emit('lost');
    });
    client.on('notification', ({ payload = '{}' }) => {
      const cue = cueSchema.safeParse(JSON.parse(payload)).data;
      if (cue && cue.from !== this.#id) this.emit(cue.topic, cue.names);
    });
    await client.connect();
    await client.query(`set idle_session_timeout = ${SILENCE_MS}; listen ${CHANNEL}`);
    return client;
  }
}
