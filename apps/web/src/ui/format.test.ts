import { expect, it } from 'vitest';
import { formatBytes, formatCost, formatDuration, formatRelativeTime } from './format.ts';

it('never rounds up into a unit that it does not name', () => {
  expect([12, 999.7, 59_990, 3_725_000].map(formatDuration)).toEqual(['12ms', '1s', '1m 0s', '1h 2m']);
});

it('keeps small sums and sizes readable', () => {
  expect([0, 0.000123, 12.5].map(formatCost)).toEqual(['$0.00', '$0.00012', '$12.50']);
  expect([0, 1500, 2_000_000_000].map(formatBytes)).toEqual(['0 B', '1.5 kB', '2 GB']);
});

it('words the past and the future', () => {
  expect([-5000, -180_000, 7_200_000].map((at) => formatRelativeTime(at, 0))).toEqual([
    'just now',
    '3 minutes ago',
    'in 2 hours',
  ]);
});
