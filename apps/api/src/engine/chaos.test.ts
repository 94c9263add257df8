import { expect, test } from 'vitest';
import { runChaos } from './testing/chaos.ts';

test('kill -9 at random moments breaks no promise', { timeout: 180_000 }, async () => {
  const { runs, faults } = await runChaos({ seed: 1, kills: 7 });
  expect(runs).toBeGreaterThan(0);
  expect(Object.entries(faults).filter(([, count]) => count > 0)).toEqual([]);
});
