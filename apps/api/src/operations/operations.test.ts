import { flow, node } from '@weir/core/testing';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openFolder } from '../cli/testing/cli.ts';
import { sqliteFile } from '../store/open-store.ts';
import { useWeir } from '../testing/use-weir.ts';
import { readableLine } from './readable-line.ts';

describe('a server in operation', () => {
  const setting = useWeir();
  const get = (path: string, key = '') =>
    fetch(setting.weir.url + path, { headers: { authorization: `Bearer ${key}` } });

  it('counts runs from the first one on, behind a key', async () => {
    const { weir, provider } = setting;
    const model = provider.model({ status: 503 }, { text: 'Hello' }).ref;
    const workflow = flow({ ask: node('AI_GENERATE', { model, prompt: 'Hi' }, { retry: { backoffMs: 0 } }) });
    await weir.run(workflow);
    await weir.run(workflow, { dryRun: true });
    await weir.event(await weir.start(flow({ gate: node('CONTROL_NOOP', { approval: 'Go on?' }) })), 'NODE_WAITING');

    expect((await get('/metrics')).status).toBe(401);
    expect((await (await get('/metrics', weir.key)).text()).split('\n')).toEqual(
      expect.arrayContaining([
        'weir_runs_total{status="COMPLETED",dry_run="false"} 1',
        'weir_runs_total{status="COMPLETED",dry_run="true"} 1',
        'weir_run_duration_seconds_count 2',
        'weir_retries_total{budget="transient"} 1',
        'weir_provider_calls_total 2',
        'weir_tokens_total 17',
        'weir_live_runs{status="RUNNING"} 1',
        'weir_waiting_approvals 1',
        expect.stringMatching(/^process_resident_memory_bytes \d+/),
      ]),
    );
  });

  it('logs one JSON line for a run, with its id and none of its content', async () => {
    const { weir } = setting;
    const { id } = await weir.run(flow({ boom: node('TRANSFORM_SCRIPT', { code: 'throw new Error("private")' }) }));
    const lines = () => weir.output.split('\n').filter((line) => line.includes(id) && line.endsWith('}'));
    await expect.poll(lines).toHaveLength(1);
    const [line = ''] = lines();
    expect(JSON.parse(line)).toMatchObject({ level: 'warn', runId: id, node: 'boom', code: 'SCRIPT_ERROR' });
    expect(weir.output).not.toContain('private');
    expect(readableLine(line)).toMatch(
      new RegExp(`^\\d\\d:\\d\\d:\\d\\d WARN A run failed\\. runId=${id} status=FAILED .*\\n$`),
    );
  });

  it('is ready only while its database takes writes', async () => {
    const database = new Database(sqliteFile(setting.weir.dataDir));
    onTestFinished(() => void database.close());
    const status = async () => (await get('/api/health')).status;
    database.exec("create trigger refuse before insert on settings begin select raise(abort, 'disk is full'); end");
    await expect.poll(status).toBe(503);
    database.exec('drop trigger refuse');
    await expect.poll(status).toBe(200);
  });

  it('keeps a second server off its port and out of its folder, and says why', async () => {
    const { weir } = await openFolder(['--no-open']);
    const { port } = new URL(setting.weir.url);
    expect(await weir('serve', '--port', port)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(`^Port ${port} is in use.*--port.\n$`),
    });
    expect(await weir('serve', '--port', '0', '--data', setting.weir.dataDir)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^Another Weir is using.*--data.\n$/),
    });
  });

  it('refuses an unknown log level', async () => {
    const { weir } = await openFolder([], { WEIR_LOG_LEVEL: 'loud' });
    expect(await weir('serve', '--port', '0', '--no-open')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^WEIR_LOG_LEVEL: Use one of debug/),
    });
  });
});
