const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** The wait after each failed attempt. Together they outlast a receiver that is down for a day. */
const WAITS_MS = [SECOND, 5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, 12 * HOUR];
const LONGEST_ASKED_WAIT_MS = 12 * HOUR;

/** How long to wait after that many failures in a row. Nothing, once the attempts are spent. */
export function backoffMs(failures: number, askedMs = 0): number | undefined {
  const waitMs = WAITS_MS[failures - 1];
  return waitMs && Math.max(waitMs, Math.min(askedMs, LONGEST_ASKED_WAIT_MS));
}
