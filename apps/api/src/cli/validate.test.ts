import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import { VERSION } from '../version.ts';
import { openFolder } from './testing/cli.ts';

const valid = JSON.stringify(flow({ 问候: node('TRANSFORM_TEMPLATE', { template: 'héllo' }) }), null, 2);

describe('weir validate', () => {
  it('points to each problem by line and column', async () => {
    const { weir, write } = await openFolder();
    const lines = [
      '{ "format": 1, "name": "Broken",',
      '  "nodes": [',
      '    { "id": "a", "kind": "AI_DREAM" },',
      '    { "id": "b", "kind": "TRANSFORM_TEMPLATE", "config": { "template": "x", "colour": 1 } }',
      '  ],',
      '  "outputs": { "x": "b.nope" } }',
    ];
    const { code, stdout } = await weir(
      'validate',
      await write('good.json', valid),
      await write('bad.json', lines.join('\r\n')),
    );
    expect(code).toBe(1);
    expect(stdout.match(/^\S+ [A-Z_]+/gm)?.sort()).toEqual([
      'bad.json:3:18: UNKNOWN_KIND',
      'bad.json:4:77: BAD_CONFIG',
      'bad.json:6:16: UNKNOWN_PORT',
    ]);
  });

  it('takes UTF-8 and UTF-16 with a byte order mark', async () => {
    const { weir, write } = await openFolder();
    const littleEndian = () => Buffer.from(`\ufeff${valid}`, 'utf16le');
    const files = [
      await write('8', `\ufeff${valid}`),
      await write('le', littleEndian()),
      await write('be', littleEndian().swap16()),
    ];
    expect(await weir('validate', ...files)).toEqual({ code: 0, stdout: '', stderr: 'No problems in 3 files.\n' });
  });

  it('names the cause in a file that is not JSON', async () => {
    const { weir, write } = await openFolder();
    const cases = [
      ['{\n  "format": 1,\n}', /^0:3:1: .*Remove the comma/],
      ['{\n  // why\n  "format": 1 }', /^1:2:3: .*no comments/],
      ['{ “format”: 1 }', /^2:1:3: .*straight double quotes/],
      ['', /^3:1:1: The file is empty/],
      ['['.repeat(200_000), /^4:1:1: Not valid JSON/],
      [`{"format":1,"x":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, /^5:1:1: TOO_LARGE/],
      ['```json\n{}\n```', /^6:1:1: Remove the Markdown code fence/],
    ] as const;
    const files = await Promise.all(cases.map(([text], index) => write(String(index), text)));
    const { code, stdout } = await weir('validate', ...files);
    expect(code).toBe(1);
    expect(stdout.trim().split('\n')).toEqual(cases.map(([, line]) => expect.stringMatching(line)));
  });

  it('goes on past a file that it cannot read', async () => {
    const { weir, write } = await openFolder();
    const latin1 = await write('latin1.json', Buffer.from('{"name":"café"}', 'latin1'));
    const { code, stderr } = await weir('validate', 'missing.json', '.', latin1, await write('good.json', valid));
    expect(code).toBe(2);
    expect(stderr).toMatch(
      /missing.json .*no such file.*\n.*it is a folder.*\n.*Save it as UTF-8.\nNo problems in 1 file/,
    );
  });
});

describe('a bad config file', () => {
  it.each([
    ['{ "connections": { "a": { "apiKey": sk-secret } } }', 'weir.json:1:37: Not valid JSON'],
    ['{ "connections": { "a": { "type": "openai",\n  "sk-secret": "" } } }', 'weir.json:2:3: Unknown field'],
    ['{ "connections": { "a": { "type": "sk-secret" } } }', 'weir.json:1:27: connections.a.type'],
  ])('is placed, and never quoted: %s', async (text, message) => {
    const { weir, write } = await openFolder();
    const { code, stderr } = await weir(
      'serve',
      '--port',
      '0',
      '--no-open',
      '--config',
      await write('weir.json', text),
    );
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain('secret');
  });
});

describe('the program', () => {
  it('gives its version, and help with examples', async () => {
    const { weir } = await openFolder();
    expect(await weir('--version')).toMatchObject({ code: 0, stdout: `${VERSION}\n` });
    expect(await weir('run', '--help')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Examples:\n {2}weir run/),
    });
  });

  it.each([
    ['serve --prot 1', "unknown option '--prot'"],
    ['serve --port 70000', 'from 0 to 65535'],
    ['run', "missing required argument 'file'"],
    ['runs list --server localhost:4680', 'such as http://'],
    ['runs list --server http://127.0.0.1 --data here', 'cannot be used with'],
    ['runs list --data mistyped', 'There is no data folder'],
  ])('refuses `%s` with the cause', async (command, cause) => {
    const { code, stdout, stderr } = await (await openFolder()).weir(...command.split(' '));
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
