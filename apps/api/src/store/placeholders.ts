import { getTableColumns, sql, type Table } from 'drizzle-orm';

/** A placeholder for each column, or each named one, to prepare a statement that is then given a whole row. */
export function placeholders<
  T extends Table,
  Name extends keyof T['$inferInsert'] & string = keyof T['$inferInsert'] & string,
>(table: T, names = Object.keys(getTableColumns(table)) as Name[]): Pick<T['$inferInsert'], Name> {
  // drizzle takes placeholders wherever it takes values, though its types say so only of inserts.
  return Object.fromEntries(names.map((name) => [name, sql.placeholder(name)])) as Pick<T['$inferInsert'], Name>;
}
