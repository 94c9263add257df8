export const range = (length) => Array.from({ length }, (_, index) => index);

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export async function timeMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of several calls, after a warm-up. */
export async function medianMs(work, { calls = 15, warmUpMs = 1500 } = {}) {
  const warmAt = performance.now() + warmUpMs;
  do await work();
  while (performance.now() < warmAt);
  const times = [];
  for (const _ of range(calls)) times.push(await timeMs(work));
  return percentile(times, 0.5);
}

/** Calls `work` `total` times, with `inFlight` calls going at any moment. */
export async function inParallel(total, inFlight, work) {
  let next = 0;
  await Promise.all(
    range(inFlight).map(async () => {
      while (next < total) await work(next++);
    }),
  );
}

/** Calls a second, 50 in flight: the median of three rounds, after one to warm up. */
export async function perSecond(work, total = 1000) {
  const rates = [];
  for (const _ of range(4)) rates.push((1000 * total) / (await timeMs(() => inParallel(total, 50, work))));
  return percentile(rates.slice(1), 0.5);
}

export function report(label, value, unit = '', note = '') {
  const shown = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  console.log(`${label.padEnd(62)}${shown.padStart(9)} ${unit.padEnd(7)}${note}`.trimEnd());
}
