import { defineConfig } from 'vitest/config';

const BUILD = 'apps/api/src/testing/build-server.ts';
const patient = { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 30_000, interval: 20 } } };

/** Beside the cluster's own tests, these are run again on PostgreSQL. Between them they make every kind of query. */
const STORE_TESTS = ['accounts', 'batches', 'connections', 'console', 'jobs', 'retention', 'runs', 'triggers'];

const cluster = {
  name: 'cluster',
  include: [`apps/api/src/{cluster,${STORE_TESTS}}/*.test.ts`],
  globalSetup: [BUILD, 'apps/api/src/cluster/testing/global-postgres.ts'],
  testTimeout: 120_000,
};

const ordinary = [
  { name: 'core', include: ['packages/core/src/**/*.test.ts'] },
  { name: 'web', include: ['apps/web/src/**/*.test.ts'] },
  { name: 'api', include: ['apps/api/src/**/*.test.ts'], exclude: ['apps/api/src/cluster/**'], globalSetup: BUILD },
];

export default defineConfig(({ mode }) => ({
  test: {
    // Much of the time goes on waiting for child processes.
    maxWorkers: 2,
    projects: (mode === 'cluster' ? [cluster] : ordinary).map((project) => ({ test: { ...patient, ...project } })),
  },
}));
