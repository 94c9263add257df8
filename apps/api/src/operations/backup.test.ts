import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import { openFolder } from '../cli/testing/cli.ts';
import { useWeir } from '../testing/use-weir.ts';

describe('weir backup', () => {
  const setting = useWeir();

  it('copies a busy server, and the copy serves its workflows, runs, files and keys', async () => {
    const { weir: server, provider } = setting;
    const { weir, dir } = await openFolder(['--data', server.dataDir]);
    await server.post('/connections', { name: 'saved', connection: provider.connections.chat });
    const model = provider.model({ text: 'Hello' });
    const workflow = flow(
      { ask: node('AI_GENERATE', { model: `saved/${model.id}`, prompt: 'Hi' }) },
      { outputs: { reply: 'ask.text' } },
    );
    const { id: workflowId } = await server.post('/workflows', { workflow });
    const ended = await server.post('/runs', { workflowId, wait: true });
    const waiting = await server.start(flow({ gate: node('CONTROL_NOOP', { approval: 'Go on?' }) }));
    await server.event(waiting, 'NODE_WAITING');

    let busy = true;
    const uploads = [await server.upload('first.txt', '0')];
    const traffic = (async () => {
      while (busy) {
        uploads.push(await server.upload('busy.txt', String(uploads.length)));
        await server.run(flow({ pass: node('CONTROL_NOOP') }));
      }
    })();
    const { code, stderr } = await weir('backup', 'copy');
    busy = false;
    await traffic;
    expect([code, stderr]).toEqual([0, expect.stringContaining('its encryption key')]);

    await server.stop();
    await rm(server.dataDir, { recursive: true });
    await rename(join(dir, 'copy'), server.dataDir);
    await server.boot();

    expect(await server.get(`/runs/${ended.id}`)).toEqual(ended);
    expect((await server.post('/runs', { workflowId, wait: true })).outputs).toEqual({ reply: 'Hello' });
    await server.post(`/runs/${waiting}/nodes/gate/approval`, { approve: true });
    expect((await server.ended(waiting)).status).toBe('COMPLETED');
    // It holds one moment: every file up to it, whole, and none after.
    const found = [];
    for (const [index, { id }] of uploads.entries()) {
      const reply = await server.fetch(`/artifacts/${id}`);
      found.push(reply.status === 404 ? '-' : (await reply.text()) === String(index) ? '+' : '?');
    }
    expect(found.join('')).toMatch(/^\++-*$/);
  });

  it('refuses a folder that is not empty, a folder with no database, and PostgreSQL', async () => {
    const { weir, write, dir } = await openFolder();
    await write('mine.txt', 'mine');
    const refusal = (cause: string) => ({ code: 2, stderr: expect.stringContaining(cause) });
    expect(await weir('backup', '.', '--data', setting.weir.dataDir)).toMatchObject(refusal('not empty'));
    expect(await weir('backup', 'copy')).toMatchObject(refusal('no Weir database'));
    const onPostgresql = await openFolder([], { WEIR_DATABASE_URL: 'postgres://127.0.0.1/unused' });
    expect(await onPostgresql.weir('backup', 'copy')).toMatchObject(refusal('pg_dump'));
    expect(await readdir(dir)).toEqual(['mine.txt']);
  });
});
