import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatWorkflow } from '@weir/core';
import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { openFolder } from './testing/cli.ts';

const saying = (template: string) => ({ ...flow({ say: node('TRANSFORM_TEMPLATE', { template }) }), name: '../a: b' });

describe('weir workflows', () => {
  const setting = useWeir();

  it('imports, publishes again, lists and exports', async () => {
    const { weir, write, dir } = await openFolder(['--server', setting.weir.url]);
    const id = (await weir('workflows', 'import', await write('a.json', saying('one')))).stdout.trim();
    await weir('workflows', 'import', await write('a.json', saying('two')), '--into', id);
    expect((await weir('workflows', 'list')).stdout).toMatch(new RegExp(`${id} +2 .*a: b`));
    expect((await weir('workflows', 'export', id, '--version', '1')).stdout).toBe(formatWorkflow(saying('one')));

    const path = (await weir('workflows', 'export', '--out', 'out')).stdout.trim();
    expect(path).toMatch(/^out[/\\][^/\\:]+\.json$/);
    expect(await readFile(join(dir, path), 'utf8')).toBe(formatWorkflow(saying('two')));
  });

  it('saves nothing if one file has problems, unless drafts were asked for', async () => {
    const { weir, write } = await openFolder(['--server', setting.weir.url]);
    const count = async () => (await setting.weir.get('/workflows')).workflows.length;
    const before = await count();
    const files = [await write('a.json', saying('fine')), await write('b.json', saying('{{ unwired }}'))];
    expect(await weir('workflows', 'import', ...files)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^b.json:\d+:\d+: INPUT_UNWIRED/),
    });
    expect(await count()).toBe(before);
    expect((await weir('workflows', 'import', '--draft', ...files)).code).toBe(0);
    expect(await count()).toBe(before + 2);
  });
});
