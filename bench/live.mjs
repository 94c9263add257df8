// How quickly Weir passes things on: a provider's token to a subscriber, and a cancel to the provider's socket.
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTRPCClient, createWSClient, wsLink } from '@trpc/client';
import WebSocket from 'ws';
import { startLoopback } from '../apps/api/src/providers/testing/loopback.ts';
import { flow, node, percentile, range, report, withWeir } from './support/measure.mjs';

const [STREAMS, SUBSCRIBERS, TOKENS, TOKEN_GAP_MS] = [500, 50, 160, 100];

const sockets = new EventEmitter();
const frame = (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`;

// Each token is the time at which it was sent.
const provider = await startLoopback(async (_request, response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => sockets.emit('closed'));
  for (let sent = 0; sent < TOKENS && !response.destroyed; sent++) {
    response.write(frame({ delta: { content: `${performance.now().toFixed(1)} ` } }));
    await sleep(TOKEN_GAP_MS);
  }
  response.end(frame({ delta: {}, finish_reason: 'stop' }));
});
const connections = { clock: { type: 'openai-compatible', baseUrl: provider.origin, maxConcurrent: STREAMS } };
const workflow = flow({ talk: node('AI_STREAM', { model: 'clock/ticks', prompt: 'Tick.' }) });

/** Subscribes as a browser tab does, over one WebSocket. */
function openTab({ url, key }) {
  class Authorized extends WebSocket {
    constructor(address) {
      super(address, { headers: { authorization: `Bearer ${key}` } });
    }
  }
  const socket = createWSClient({ url: `${url.replace('http', 'ws')}/trpc`, WebSocket: Authorized });
  return { socket, api: createTRPCClient({ links: [wsLink({ client: socket })] }) };
}

async function watchStreams(weir, wave) {
  const tabs = range(SUBSCRIBERS).map(() => openTab(weir));
  const delays = [];
  const watched = [];
  let allStreaming = Number.POSITIVE_INFINITY;
  for (const index of range(STREAMS)) {
    const id = await weir.start(workflow);
    const onData = ({ data }) => {
      const sentAt = data.flatMap(({ delta }) => delta?.trim().split(' ').map(Number) ?? []);
      for (const at of sentAt) if (at > allStreaming) delays.push(performance.now() - at);
    };
    const { runs } = tabs[index % SUBSCRIBERS].api;
    watched.push(new Promise((onComplete, onError) => runs.events.subscribe({ id }, { onData, onComplete, onError })));
  }
  allStreaming = performance.now();
  await Promise.all(watched);
  const label = `Token to subscriber, ${STREAMS} streams, ${wave} wave`;
  report(`${label}, p50`, percentile(delays, 0.5), 'ms');
  report(`${label}, p95`, percentile(delays, 0.95), 'ms');
  await Promise.all(tabs.map(({ socket }) => socket.close()));
}

await withWeir(
  async (weir) => {
    const cancels = [];
    for (const _ of range(20)) {
      const id = await weir.start(workflow);
      for await (const { delta } of weir.follow(id)) if (delta) break;
      const [start, closed] = [performance.now(), once(sockets, 'closed').then(() => performance.now())];
      await weir.post(`/runs/${id}/cancel`);
      cancels.push((await closed) - start);
    }
    report('Cancel to closed socket, p95', percentile(cancels, 0.95), 'ms');

    for (const wave of ['first', 'second', 'third']) await watchStreams(weir, wave);
  },
  { config: { connections } },
);
await provider.close();
