import { getTableColumns } from 'drizzle-orm';
import { getTableConfig, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import * as sqlite from 'drizzle-orm/sqlite-core';
import * as schema from './schema/index.ts';

const COLUMN_TYPES = {
  PgText: () => sqlite.text(),
  PgCustomColumn: () => sqlite.text({ mode: 'json' }),
  PgInteger: () => sqlite.integer(),
  PgBigInt53: () => sqlite.integer(),
  PgDoublePrecision: () => sqlite.real(),
  PgBoolean: () => sqlite.integer({ mode: 'boolean' }),
  PgTimestamp: () => sqlite.integer({ mode: 'timestamp_ms' }),
};

function sqliteColumn(column: PgColumn): sqlite.SQLiteColumnBuilderBase {
  const builder = COLUMN_TYPES[column.columnType as keyof typeof COLUMN_TYPES]?.();
  if (!builder || column.hasDefault) throw new Error(`The column ${column.name} has no portable form.`);
  if (column.primary) builder.primaryKey();
  if (column.notNull) builder.notNull();
  if (column.isUnique) builder.unique();
  return builder;
}

function sqliteTable(table: PgTable): sqlite.SQLiteTable {
  const { name, indexes, primaryKeys, foreignKeys, checks, uniqueConstraints } = getTableConfig(table);
  if (foreignKeys.length || checks.length || uniqueConstraints.length) {
    throw new Error(`The table ${name} has a constraint with no portable form.`);
  }
  const columns = Object.entries(getTableColumns(table)).map(([key, column]) => [key, sqliteColumn(column)]);
  return sqlite.sqliteTable(name, Object.fromEntries(columns), (own) => {
    const ownColumns = (named: object[]) =>
      named.map((column) => own[(column as PgColumn).name] as sqlite.SQLiteColumn) as [
        sqlite.SQLiteColumn,
        ...sqlite.SQLiteColumn[],
      ];
    return [
      ...primaryKeys.map((key) => sqlite.primaryKey({ columns: ownColumns(key.columns) })),
      ...indexes.map(({ config }) => {
        const index = (config.unique ? sqlite.uniqueIndex : sqlite.index)(config.name ?? '');
        const built = index.on(...ownColumns(config.columns));
        return config.where ? built.where(config.where) : built;
      }),
    ];
  });
}

export const sqliteTables = Object.fromEntries(Object.entries(schema).map(([key, table]) => [key, sqliteTable(table)]));
