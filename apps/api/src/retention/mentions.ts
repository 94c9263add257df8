import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, type Column, getTableColumns, type SQL, sql } from 'drizzle-orm';
import { getTableConfig } from 'drizzle-orm/pg-core';
import * as schemaModule from '../store/schema/index.ts';
import type { Store, Tables } from '../store/store.ts';

const schema: Tables = schemaModule;

const ROWS_PER_PAGE = 500;
const BYTES_PER_READ = 2_000_000;

/**
 * Whatever looks like an artifact's id. A file can be named anywhere: deep in a script's result, or in a text that a
 * later script parses. Taking something else for an id at worst keeps a file.
 */
export const artifactIdsIn = (text: string): string[] => text.match(/(?<![\da-f])[\da-f]{32}(?![\da-f])/g) ?? [];

function columnsOf(store: Store, name: keyof Tables): { keys: Column[]; texts: Column[] } {
  const own = getTableColumns(store.tables[name]) as Record<string, Column>;
  const { columns, primaryKeys } = getTableConfig(schema[name]);
  const keys = primaryKeys[0]?.columns ?? columns.filter(({ primary }) => primary);
  const texts = columns.filter((column) => column.getSQLType() === 'text');
  const inDialect = (listed: Column[]): Column[] => listed.map((column) => own[column.name] as Column);
  return { keys: inDialect(keys), texts: inDialect(texts) };
}

const tuple = (parts: unknown[]): SQL =>
  sql`(${sql.join(
    parts.map((part) => sql`${part}`),
    sql`, `,
  )})`;
const selection = (columns: Column[]): Record<string, SQL<unknown>> =>
  Object.fromEntries(columns.map((column) => [column.name, sql`${column}`]));

/** The artifact ids in a table's rows, in the order of its key. It reads a little at a time, however large rows are. */
export async function* mentionsIn(store: Store, name: keyof Tables, wanted?: SQL): AsyncIterable<string[]> {
  const { db } = store;
  const table = store.tables[name];
  const { keys, texts } = columnsOf(store, name);
  if (texts.length === 0) return;
  if (keys.length === 0) throw new Error(`The table ${name} has no primary key to read it by.`);
  const sizes = texts.map((column) => sql`coalesce(octet_length(${column}), 0)`);

  for (let unread = wanted; ; ) {
    const ahead = await db
      .select({ key: selection(keys), bytes: sql.join(sizes, sql` + `).mapWith(Number) })
      .from(table)
      .where(unread)
      .orderBy(sql.join(keys, sql`, `))
      .limit(ROWS_PER_PAGE);
    let room = BYTES_PER_READ;
    const last =
      ahead.find(({ bytes }) => {
        room -= bytes;
        return room < 0;
      }) ?? ahead.at(-1);
    if (!last) return;

    const end = tuple(Object.values(last.key));
    const rows = await db
      .select(selection(texts))
      .from(table)
      .where(and(unread, sql`${tuple(keys)} <= ${end}`));
    yield rows.flatMap((row) => artifactIdsIn(Object.values(row).join(' ')));
    unread = and(wanted, sql`${tuple(keys)} > ${end}`);
    await nextTurn();
  }
}
