import { setTimeout as sleep } from 'node:timers/promises';
import { range, timeMs } from '../support/timing.mjs';

const MOVES = 60;

/** Runs in the page: notes the frame after the one in which every node and wire is there, and the last is in view. */
function watchPaint({ lastId, edgeCount }) {
  const check = () => {
    const last = document.querySelector(`.react-flow__node[data-id="${lastId}"]`);
    const isDrawn = last && document.querySelectorAll('.react-flow__edge').length >= edgeCount;
    if (!isDrawn || last.getBoundingClientRect().bottom > innerHeight) return requestAnimationFrame(check);
    const drawnAt = performance.now();
    requestAnimationFrame(() => {
      const scripts = performance
        .getEntriesByType('resource')
        .filter((file) => file.name.endsWith('.js') && file.responseEnd <= drawnAt);
      window.painted = {
        ms: performance.now(),
        scripts: scripts.map(({ name, encodedBodySize }) => ({ name, bytes: encodedBodySize })),
      };
    });
  };
  requestAnimationFrame(check);
}

/** Opens a page with a cold cache, and waits for its canvas. */
export async function openCanvas(browser, { url, headers }, { nodes, edges }) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, extraHTTPHeaders: headers });
  await page.addInitScript(watchPaint, { lastId: nodes.at(-1).id, edgeCount: edges.length });
  await page.goto(url, { waitUntil: 'commit' });
  const painted = await (await page.waitForFunction(() => window.painted, null, { polling: 100 })).jsonValue();
  return { page, ...painted };
}

/** The mean time of a real mouse move with the button down, out and back again. Throws if `moved` did not move. */
async function msPerMove(page, { x, y }, moved) {
  const transform = () => moved.evaluate(({ style }) => style.transform);
  const before = await transform();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 8, y + 8, { steps: 2 });
  await sleep(300);
  const ms = await timeMs(async () => {
    for (const step of range(MOVES)) {
      const reach = MOVES / 2 - Math.abs(step - MOVES / 2);
      await page.mouse.move(x + 12 + reach * 4, y + 10 + reach * 2);
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
  });
  await page.mouse.up();
  if ((await transform()) === before) throw new Error('The gesture moved nothing.');
  await sleep(1000);
  return ms / MOVES;
}

export async function measureGestures(page, { nodes }) {
  const nodeAt = (index) => page.locator(`.react-flow__node[data-id="${nodes[index].id}"]`);
  const dragged = nodeAt(Math.floor(nodes.length / 2) + 3);
  const { x, y, width, height } = await dragged.boundingBox();
  const drag = await msPerMove(page, { x: x + width / 2, y: y + height / 4 }, dragged);
  // Just above the first node there is only canvas.
  const corner = await nodeAt(0).boundingBox();
  const pan = await msPerMove(
    page,
    { x: corner.x + corner.width / 2, y: corner.y - 12 },
    page.locator('.react-flow__viewport'),
  );
  return { drag, pan };
}
