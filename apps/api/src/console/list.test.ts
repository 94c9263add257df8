import { flow, node } from '@weir/core/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';

const passes = flow({ pass: node('CONTROL_NOOP') });
const fails = flow({ boom: node('TRANSFORM_SCRIPT', { code: 'throw new Error("no")' }) });
const asks = flow({ ask: node('CONTROL_NOOP', { approval: 'Go on?' }) });

describe('listing runs', () => {
  const setting = useWeir();
  const runs = {} as Record<
    'saved' | 'dry' | 'failed' | 'retried' | 'retry' | 'asking',
    { id: string; workflowId: string }
  >;
  const list = (query = '') => setting.weir.get(`/runs?${query}`);
  const found = async (query = '') =>
    (await list(query)).runs.map(
      ({ id }: { id: string }) => Object.entries(runs).find(([, run]) => run.id === id)?.[0],
    );

  beforeAll(async () => {
    const { weir } = setting;
    const { id: workflowId } = await weir.post('/workflows', { workflow: passes });
    runs.saved = await weir.post('/runs', { workflowId, wait: true });
    runs.dry = await weir.run(passes, { dryRun: true });
    runs.failed = await weir.run(fails);
    runs.retried = await weir.run(fails);
    runs.retry = await weir.post(`/runs/${runs.retried.id}/retry`, { workflow: passes, wait: true });
    runs.asking = await weir.post('/runs', { workflow: asks });
    await weir.event(runs.asking.id, 'NODE_WAITING');
  });

  it('gives the newest first, and filters by state, workflow and dry or real', async () => {
    expect(await found()).toEqual(['asking', 'retry', 'retried', 'failed', 'dry', 'saved']);
    expect(await found('status=FAILED,RUNNING')).toEqual(['asking', 'retried', 'failed']);
    expect(await found('status=FAILED&status=RUNNING')).toEqual(['asking', 'retried', 'failed']);
    expect(await found(`workflowId=${runs.saved.workflowId}`)).toEqual(['saved']);
    expect(await found('dryRun=true')).toEqual(['dry']);
    expect(await found('dryRun=false&status=COMPLETED')).toEqual(['retry', 'saved']);
    expect(await found('batchId=none')).toEqual([]);
  });

  it('filters by time, in milliseconds or ISO 8601', async () => {
    const at = Number.parseInt(runs.retried.id.replace('-', '').slice(0, 12), 16);
    expect(await found(`since=${at}`)).toEqual(['asking', 'retry', 'retried']);
    expect(await found(`until=${new Date(at).toISOString()}`)).toEqual(['failed', 'dry', 'saved']);
    expect(await found('until=2020-01-01')).toEqual([]);
  });

  it('finds a run by its id or by its tail, and takes no wildcard', async () => {
    expect(await found(`search=${runs.dry.id}`)).toEqual(['dry']);
    expect(await found(`search=%20${runs.dry.id.slice(-8).toUpperCase()}`)).toEqual(['dry']);
    expect(await found('search=%25')).toEqual([]);
  });

  it('needs a person for approvals, and for failures that were not retried', async () => {
    expect(await found('needsYou=true')).toEqual(['asking', 'failed']);
    expect((await list(`ids=${runs.retried.id}`)).runs[0].retriedAs).toBe(runs.retry.id);
  });

  it('pages with no gap or repeat', async () => {
    const first = await list('limit=4');
    expect(await found(`limit=4&cursor=${first.nextCursor}`)).toEqual(['dry', 'saved']);
    expect((await list('limit=6')).nextCursor).toBeNull();
  });

  it.each(['status=DONE', 'since=yesterday', 'limit=201', 'dryRun=maybe', 'stauts=FAILED'])(
    'refuses %s',
    async (query) => {
      const { status, body } = await setting.weir.request('GET', `/runs?${query}`);
      expect([status, body.message]).toEqual([400, expect.stringContaining(query.split('=')[0] ?? '')]);
    },
  );
});
