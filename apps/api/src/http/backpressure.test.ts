import { once } from 'node:events';
import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import WebSocket from 'ws';
import { useWeir } from '../testing/use-weir.ts';

const FOLLOWERS = 40;

describe('a WebSocket client that stops reading', () => {
  const setting = useWeir();

  async function connect() {
    const { url, key } = setting.weir;
    const socket = new WebSocket(`${url.replace('http', 'ws')}/trpc`, { headers: { authorization: `Bearer ${key}` } });
    await once(socket, 'open');
    const ask = (id: number, method: string, path: string, input: object) =>
      socket.send(JSON.stringify({ id, method, params: { path, input } }));
    return { socket, ask };
  }

  it('is sent nothing more for now, and later catches up with no gap or repeat', async () => {
    const { weir, provider } = setting;
    // Each follower is due 1.2 MB, and all of them far more than the system's buffers take.
    const steps = Array.from({ length: 40 }, (_, index) => `n${index}`);
    const model = provider.model({ text: 'word '.repeat(6000) }).ref;
    const workflow = flow(
      {
        ask: node('CONTROL_NOOP', { approval: 'Go on?' }),
        ...Object.fromEntries(steps.map((id) => [id, node('AI_GENERATE', { model, prompt: 'Go' })])),
      },
      { wires: steps.map((id, index) => `${index ? `n${index - 1}.text` : 'ask.value'} -> ${id}.after`) },
    );
    const id = await weir.start(workflow);
    await weir.event(id, 'NODE_WAITING');

    const { socket, ask } = await connect();
    const seqs = Array.from({ length: FOLLOWERS }, (): number[] => []);
    let batches = 0;
    socket.on('message', (message) => {
      const { id: follower, result } = JSON.parse(String(message));
      if (result.type !== 'data') return;
      batches++;
      for (const { seq } of result.data.data) seqs[follower]?.push(seq);
    });
    for (let follower = 0; follower < FOLLOWERS; follower++) ask(follower, 'subscription', 'runs.events', { id });
    await expect.poll(() => batches).toBe(FOLLOWERS);

    socket.pause();
    await weir.post(`/runs/${id}/nodes/ask/approval`, { approve: true });
    const all = (await weir.events(id)).map(({ seq }) => seq);
    socket.resume();
    await expect.poll(() => seqs.every(({ length }) => length >= all.length), { timeout: 20_000 }).toBe(true);
    socket.close();

    expect(seqs).toEqual(seqs.map(() => all));
    // Had the server sent each commit as it came, every follower would have had at least one batch for each step.
    expect(batches).toBeLessThan(FOLLOWERS * steps.length);
  });

  it('is dropped if it goes on asking', async () => {
    const { id } = await setting.weir.run(flow({ big: node('TRANSFORM_SCRIPT', { code: 'return "x".repeat(4e6)' }) }));
    const { socket, ask } = await connect();
    socket.on('error', () => {}).pause();
    let asked = 0;
    const askAgain = () => {
      if (socket.readyState === socket.OPEN) ask(asked++, 'query', 'runs.node', { id, node: 'big' });
      return socket.readyState === socket.OPEN;
    };
    await expect.poll(askAgain, { timeout: 20_000 }).toBe(false);
    expect((await setting.weir.get(`/runs/${id}`)).status).toBe('COMPLETED');
  });
});
