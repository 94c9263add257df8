import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { LIMITS } from '@weir/core';
import { flow, node } from '@weir/core/testing';
import contentDisposition from 'content-disposition';
import { expect, test } from 'vitest';
import { placeholderAudio, placeholderImage } from '../executors/placeholders/index.ts';
import { useWeir } from '../testing/use-weir.ts';

const server = useWeir();
const fetchFile = ({ id }, init = {}) => server.weir.fetch(`/artifacts/${id}`, init);
const filesIn = (folder) => readdir(join(server.weir.dataDir, folder), { recursive: true });

/** An upload that promises `size` bytes and sends only the first few. */
function beginUpload(size: number) {
  const headers = { authorization: `Bearer ${server.weir.key}`, 'content-length': size, 'content-type': 'video/mp4' };
  const upload = request(`${server.weir.url}/api/v1/artifacts?name=big.mp4`, { method: 'POST', headers });
  upload.on('error', () => {}).write('The first bytes');
  return upload;
}

test('a file is addressed by its content and typed by its bytes, and is kept once under any number of names', async () => {
  const { weir } = server;
  const { bytes } = placeholderImage();
  const file = await weir.upload('a.txt', bytes, 'text/plain');
  expect(file).toMatchObject({
    mime: 'image/png',
    size: bytes.length,
    sha256: createHash('sha256').update(bytes).digest('hex'),
  });
  const stored = await filesIn('artifacts');
  const [same, renamed] = await Promise.all([weir.upload('a.txt', bytes), weir.upload('b.png', bytes)]);
  expect([same, renamed.name, await filesIn('artifacts')]).toEqual([file, 'b.png', stored]);
  expect((await weir.download(renamed)).equals(bytes)).toBe(true);
});

test.each([
  ['bytes=2-4', 206, 'bytes 2-4/10', '234'],
  ['bytes=7-', 206, 'bytes 7-9/10', '789'],
  ['bytes=-2', 206, 'bytes 8-9/10', '89'],
  ['bytes=8-99', 206, 'bytes 8-9/10', '89'],
  ['bytes=-99', 200, null, '0123456789'],
  ['bytes=10-', 416, 'bytes */10', ''],
  ['bytes=0-1,5-6', 200, null, '0123456789'],
  ['pages=20-30', 200, null, '0123456789'],
  ['nonsense', 200, null, '0123456789'],
])('Range: %s', async (range, ...expected) => {
  const reply = await fetchFile(await server.weir.upload('digits', '0123456789'), { headers: { range } });
  expect([reply.status, reply.headers.get('content-range'), await reply.text()]).toEqual(expected);
});

test('HEAD gives the size alone', async () => {
  const reply = await fetchFile(await server.weir.upload('digits', '0123456789'), { method: 'HEAD' });
  expect([reply.status, reply.headers.get('content-length'), await reply.text()]).toEqual([200, '10', '']);
});

const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>document.title = "ran"</script></svg>';

test.each([
  ['text/html', '<!doctype html><script>document.title = "ran"</script>'],
  ['image/svg+xml', SVG],
  ['IMAGE/SVG+XML; charset=utf-8', `<?xml version="1.0"?>${SVG}`],
  ['image/png', SVG],
  ['application/xhtml+xml', '<html xmlns="http://www.w3.org/1999/xhtml"/>'],
  ['text/javascript', 'document.title = "ran"'],
])('a page sent as %s is only ever a download', async (type, content) => {
  const file = await server.weir.upload('page.html', content, type);
  const reply = await fetchFile(file);
  expect(file.mime).not.toMatch(/^image/);
  expect(Object.fromEntries(reply.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment/),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });
  expect(await reply.text()).toBe(content);
});

test.each(['季度报告 📈.wav', 'Résumé.wav', 'a "b"; c%20d.wav', 'two\r\nlines.wav'])(
  'the name %j comes back',
  async (name) => {
    const file = await server.weir.upload(name, placeholderAudio().bytes);
    const { type, parameters } = contentDisposition.parse((await fetchFile(file)).headers.get('content-disposition'));
    expect([file.name, type, parameters.filename]).toEqual([name, 'inline', name]);
  },
);

test.each([undefined, '', 'application/json', 'multipart', 'application/x-www-form-urlencoded'])(
  'the bytes are kept as they are when the type is %j',
  async (type) => {
    const body = Buffer.from('{ "not": json');
    const reply = await server.weir.fetch('/artifacts', {
      method: 'POST',
      body,
      headers: type === undefined ? {} : { 'content-type': type },
    });
    expect(reply.status).toBe(200);
    expect(await server.weir.download(await reply.json())).toEqual(body);
  },
);

test('a form is refused, since its wrapping would be kept as a part of the file', async () => {
  const body = new FormData();
  body.set('file', new Blob([placeholderImage().bytes]), 'a.png');
  const reply = await server.weir.fetch('/artifacts', { method: 'POST', body });
  expect([reply.status, (await reply.json()).message]).toEqual([415, expect.stringContaining('--data-binary')]);
});

test('an empty file is kept, and is no audio whatever it claims', async () => {
  const { weir } = server;
  const file = await weir.upload('silence.wav', '', 'audio/wav');
  expect([file.size, (await weir.download(file)).length]).toEqual([0, 0]);
  await expect(
    weir.run(flow({ pass: node('CONTROL_NOOP') }, { inputs: { file: 'audio' } }), { inputs: { file } }),
  ).rejects.toThrow('must be audio');
});

test('an upload that is cut leaves nothing, not even an error in the log', async () => {
  const [stored, printed] = [await filesIn('artifacts'), server.weir.output];
  const upload = beginUpload(1_000_000);
  await expect.poll(() => filesIn('tmp')).toHaveLength(1);
  upload.destroy();
  await expect.poll(() => filesIn('tmp')).toEqual([]);
  expect((await fetchFile({ id: 'none' })).status).toBe(404);
  expect([await filesIn('artifacts'), server.weir.output]).toEqual([stored, printed]);
});

test('a crash during an upload leaves nothing after the next start', async () => {
  beginUpload(1_000_000);
  await expect.poll(() => filesIn('tmp')).toHaveLength(1);
  await server.weir.restart();
  expect(await filesIn('tmp').catch(() => [])).toEqual([]);
});

test('a file over the limit is refused before its bytes are sent', async () => {
  const upload = beginUpload(LIMITS.fileBytes + 1);
  const [reply] = await once(upload, 'response');
  expect([reply.statusCode, (await json(reply)).message]).toEqual([413, expect.stringContaining('2 GB')]);
  upload.destroy();
});

test('a reply that is not the promised media is rejected, and not kept', async () => {
  const stored = await filesIn('artifacts');
  const model = server.provider.model({ bytes: Buffer.from(SVG) });
  const run = await server.weir.run(flow({ draw: node('AI_IMAGE', { model: model.ref, prompt: 'A weir' }) }));
  expect(run.error).toMatchObject({ code: 'CONTENT_REJECTED', message: expect.stringContaining('not image data') });
  expect(await filesIn('artifacts')).toEqual(stored);
});
