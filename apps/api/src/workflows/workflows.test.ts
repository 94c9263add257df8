import { expect, it } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';

const setting = useWeir();

const named = (name: string) => ({ format: 1, name, nodes: [{ id: 'pass', kind: 'CONTROL_NOOP' }] });

async function create() {
  const { weir } = setting;
  const path = `/workflows/${(await weir.post('/workflows', { workflow: named('First') })).id}`;
  const save = (workflow: object, revision?: number) => weir.request('PUT', `${path}/draft`, { workflow, revision });
  return { weir, path, save };
}

it('takes only one of two saves that build on the same revision', async () => {
  const { weir, path, save } = await create();
  const replies = await Promise.all([save(named('A'), 1), save(named('B'), 1)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await weir.get(path)).toMatchObject({ revision: 2, name: replies[0].status === 200 ? 'A' : 'B' });
});

it('publishes only a valid draft, and only the revision that was seen', async () => {
  const { weir, path, save } = await create();
  const publish = (revision?: number) => weir.request('POST', `${path}/versions`, { revision });
  expect((await save({ ...named('Broken'), outputs: { out: 'gone.value' } })).status).toBe(200);
  expect((await publish()).status).toBe(400);

  await save(named('Second'));
  expect((await publish(2)).status).toBe(409);
  expect((await publish(3)).body).toEqual({ version: 2 });
  expect((await weir.get(`${path}/versions/1`)).workflow).toEqual(named('First'));
});
