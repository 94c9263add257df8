import { defineConfig } from 'drizzle-kit';

// `npm run db:generate` runs drizzle-kit once for each dialect.
const dialect = process.env.WEIR_DIALECT === 'postgresql' ? 'postgresql' : 'sqlite';
const schemas = { postgresql: 'schema/index.ts', sqlite: 'drizzle-kit-sqlite.cjs' };

export default defineConfig({
  dialect,
  schema: `./apps/api/src/store/${schemas[dialect]}`,
  out: `./apps/api/migrations/${dialect}`,
  casing: 'snake_case',
});
