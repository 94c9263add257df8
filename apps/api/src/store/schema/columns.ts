import { bigint, customType } from 'drizzle-orm/pg-core';

const jsonText = customType<{ data: unknown; driverData: string }>({
  dataType: () => 'text',
  toDriver: (value) => JSON.stringify(value),
  fromDriver: (text) => JSON.parse(text),
});

/** JSON kept as text: PostgreSQL's `jsonb` refuses `\u0000`, and reorders keys. */
export const json = <T>() => jsonText().$type<T>();

/** Times, in milliseconds since 1970, and sizes in bytes. */
export const int64 = () => bigint({ mode: 'number' });

/** For text that users choose and that is searched: PostgreSQL's `text` cannot hold NUL. */
export const searchable = (text: string): string => text.replaceAll('\0', '');
