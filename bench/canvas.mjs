// The editor beside bare React Flow, in one browser and one run, with every node on screen.
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { launchOptions } from '../e2e/support/chromium.ts';
import { measureGestures, openCanvas } from './canvas/gestures.mjs';
import { serveBare } from './canvas/serve-bare.mjs';
import { percentile, range, report, withWeir } from './support/measure.mjs';

const ROUNDS = 3;
const GRIDS = [
  { rows: 10, columns: 10 },
  { rows: 25, columns: 40 },
];
/** Each node streams for three seconds, at 20 tokens a second, and 16 do so at once. */
const STREAM = { chunks: range(60).map((index) => `token${index} `), gapMs: 50 };

/** Rows of streaming nodes, each fed by the one on its left. */
function grid({ rows, columns }, model) {
  const cells = range(rows).flatMap((row) => range(columns).map((column) => ({ row, column })));
  return {
    format: 1,
    name: 'Grid',
    nodes: cells.map(({ row, column }) => ({
      id: `n${row}_${column}`,
      kind: 'AI_STREAM',
      position: { x: column * 240, y: row * 200 },
      config: { model, prompt: column === 0 ? 'Begin.' : 'Go on from {{ text }}' },
    })),
    edges: cells.flatMap(({ row, column }) =>
      column === 0 ? [] : { from: `n${row}_${column - 1}.text`, to: `n${row}_${column}.text` },
    ),
  };
}

async function measureBare(browser, url, workflow) {
  const { page, ms } = await openCanvas(browser, { url }, workflow);
  await sleep(1000);
  const gestures = await measureGestures(page, workflow);
  await page.close();
  return { paint: ms, ...gestures };
}

async function measureWeir(browser, weir, workflow) {
  const { id } = await weir.post('/workflows', { workflow });
  const site = { url: `${weir.url}/workflows/${id}`, headers: { authorization: `Bearer ${weir.key}` } };
  const { page, ms, scripts } = await openCanvas(browser, site, workflow);
  await sleep(1000);
  const idle = await measureGestures(page, workflow);

  await page.keyboard.press('ControlOrMeta+Enter');
  await page.locator('.react-flow__node [data-status="COMPLETED"]').first().waitFor();
  const streaming = await measureGestures(page, workflow);
  // There is a Stop button only if the run outlasted the gestures.
  await page.getByRole('button', { name: 'Stop' }).first().click();
  await page.getByRole('status').getByText('Canceled').first().waitFor();
  await page.close();
  return { paint: ms, ...idle, streamingDrag: streaming.drag, streamingPan: streaming.pan, scripts };
}

async function reportScripts(scripts) {
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0) / 1000;
  const gzipped = await Promise.all(
    scripts.map(async ({ name }) => gzipSync(await (await fetch(name)).arrayBuffer()).length),
  );
  report(
    'JavaScript before the canvas paints, as sent (Brotli)',
    sum(scripts.map(({ bytes }) => bytes)),
    'kB',
    'limit 350',
  );
  report('The same with gzip', sum(gzipped), 'kB');
}

const browser = await chromium.launch(launchOptions);
try {
  await withWeir(async (weir, provider) => {
    let scripts;
    for (const size of GRIDS) {
      const workflow = grid(size, provider.model(() => STREAM).ref);
      const bare = await serveBare(workflow);
      const rounds = [];
      for (const _ of range(ROUNDS)) {
        rounds.push({
          bare: await measureBare(browser, bare.url, workflow),
          weir: await measureWeir(browser, weir, workflow),
        });
      }
      bare.close();

      const median = (side, figure) =>
        percentile(
          rounds.map((round) => round[side][figure]),
          0.5,
        );
      for (const [label, figure, yardstick = figure] of [
        ['painted', 'paint'],
        ['drag, per move', 'drag'],
        ['pan, per move', 'pan'],
        ['drag while a run streams', 'streamingDrag', 'drag'],
        ['pan while a run streams', 'streamingPan', 'pan'],
      ]) {
        const [ours, theirs] = [median('weir', figure), median('bare', yardstick)];
        report(
          `${workflow.nodes.length} nodes: ${label}`,
          ours,
          'ms',
          `${(ours / theirs).toFixed(2)}x bare (${theirs.toFixed(0)} ms)`,
        );
      }
      ({ scripts } = rounds[0].weir);
    }
    await reportScripts(scripts);
  });
} finally {
  await browser.close();
}
