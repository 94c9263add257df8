import { expect, it } from 'vitest';
import { Feed, type RunChange } from '../runs/feed.ts';
import { changeCues } from './changes.ts';

it('gives one cue at once, and one for any number of changes since', async () => {
  const feed = new Feed();
  const gone = new AbortController();
  const cues = changeCues(feed, gone.signal);
  expect(await cues.next()).toEqual({ done: false, value: null });

  for (let run = 0; run < 1000; run++) feed.publish({ record: { id: `${run}` }, events: [] } as unknown as RunChange);
  expect((await cues.next()).done).toBe(false);

  const next = cues.next();
  const silence = new Promise((resolve) => setTimeout(resolve, 400, 'silence'));
  expect(await Promise.race([next, silence])).toBe('silence');
  gone.abort();
  expect((await next).done).toBe(true);
});
