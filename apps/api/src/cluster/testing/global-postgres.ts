import { startPostgres } from './postgres.ts';

/** Vitest's global setup for the cluster's tests. */
export default async function setup() {
  const postgres = await startPostgres();
  process.env.WEIR_TEST_POSTGRES_URL = postgres.url;
  return () => postgres.close();
}
