import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failureOf, KEY, newCall, serve } from '../testing/helpers.ts';
import { BEARER, HttpClient } from './client.ts';

const clientOf = (baseUrl, Client = HttpClient) => new Client({ baseUrl, apiKey: KEY }, BEARER);
const redirect = (response, status, location) => response.writeHead(status, { location }).end();

/** The client as a server started with these variables has it. */
async function freshClient(env) {
  vi.resetModules();
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) vi.stubEnv(name, env[name] ?? '');
  onTestFinished(() => void vi.unstubAllEnvs());
  return (await import('./client.ts')).HttpClient;
}

test('a result at a private address is refused before any connection, also by name or through a redirect', async () => {
  const other = await serve((_, response) => response.end('private'));
  const targets = [other.origin, other.origin.replace('127.0.0.1', 'localhost')];
  const own = await serve(({ path }, response) => redirect(response, 302, targets[path.slice(1)]));
  for (const url of [...targets, `${own.origin}/0`, `${own.origin}/1`]) {
    const failure = await failureOf(clientOf(own.origin).download(url, newCall()));
    expect(failure).toMatchObject({ remedy: 'fatal', message: expect.stringContaining('a private address') });
  }
  expect(other.requests).toEqual([]);
});

test('the key follows a redirect within the origin, and not beyond it', async () => {
  // No test may reach a public address, so a second server of this machine stands in for one.
  vi.doMock('./dispatchers.ts', async (original) => {
    const { trustedDispatcher } = await original();
    return { trustedDispatcher, publicDispatcher: trustedDispatcher };
  });
  onTestFinished(() => vi.doUnmock('./dispatchers.ts'));
  const other = await serve((_, response) => response.end('video'));
  const own = await serve(({ path }, response) => redirect(response, 302, path === '/a' ? '/b' : other.origin));
  const bytes = await clientOf(own.origin, await freshClient({})).downloadBytes(`${own.origin}/a`, newCall());
  expect(`${bytes}`).toBe('video');
  const keys = [...own.requests, ...other.requests].map(({ headers }) => headers.authorization);
  expect(keys).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`, undefined]);
});

test('a request with a body is not carried to another origin, and a loop ends', async () => {
  const other = await serve((_, response) => response.end());
  const own = await serve(({ method }, response) => redirect(response, 307, method === 'POST' ? other.origin : '/'));
  for (const request of [{ url: '/', json: {} }, { url: '/' }]) {
    expect((await failureOf(clientOf(own.origin).send(request, newCall()))).message).toContain('redirects to');
  }
  expect(other.requests).toEqual([]);
});

test('a result may be a data URL, but no other scheme', async () => {
  const http = clientOf((await serve(() => {})).origin);
  expect(`${await buffer(await http.download('data:image/png;base64,YWJj', newCall()))}`).toBe('abc');
  expect((await failureOf(http.download('ftp:result.mp4', newCall()))).message).toContain('no web address');
});

test('a download flows before it has ended, and closes its socket when dropped', async () => {
  const { origin, requests } = await serve((_, response) => response.write(Buffer.alloc(1e6)));
  const call = newCall();
  const stream = await clientOf(origin).download(origin, call);
  await once(stream, 'data');
  stream.destroy();
  await expect.poll(() => requests[0].aborted).toBe(true);
  expect(call.exchanges[0].response.body).toMatch(/^\[\d+ bytes\]$/);
});

test('a cut download is an outage, and a missing one says so', async () => {
  const { origin } = await serve(({ path }, response) =>
    path === '/gone' ? response.writeHead(404).end() : response.write('half', () => response.destroy()),
  );
  const download = async (path) => buffer(await clientOf(origin).download(origin + path, newCall()));
  expect((await failureOf(download('/cut'))).remedy).toBe('transient');
  expect((await failureOf(download('/gone'))).message).toContain('no longer');
});

test('evidence stays small, whatever was sent and received', async () => {
  const { origin } = await serve((_, response) => response.end(`start ${'words '.repeat(1e6)}end`));
  const call = newCall();
  await (await clientOf(origin).send({ url: '/', json: { image: 'QUJD'.repeat(5e6) } }, call)).text();
  const [{ request, response }] = call.exchanges;
  expect(request).toMatchObject({
    headers: { authorization: 'Bearer [redacted]' },
    body: '{"image":"[20000000 characters of base64]"}',
  });
  expect(response.body).toMatch(/^start .*characters left out.* end$/s);
  expect(response.body.length).toBeLessThan(130_000);
});

test('calls go through the proxy, except to this machine', async () => {
  const proxy = await serve((_, response) => response.end('proxied'));
  const local = await serve((_, response) => response.end('direct'));
  const Client = await freshClient({ http_proxy: proxy.origin });
  const get = async (baseUrl) => (await clientOf(baseUrl, Client).send({ url: '/models' }, newCall())).text();
  // The name is reserved, and only the proxy above ever sees it.
  expect([await get('http://models.invalid/v1'), await get(local.origin)]).toEqual(['proxied', 'direct']);
  const privateResult = clientOf(local.origin, Client).download(
    local.origin.replace('127.0.0.1', 'localhost'),
    newCall(),
  );
  await expect(privateResult).rejects.toThrow('a private address');
  expect(proxy.requests.map(({ path }) => path)).toEqual(['http://models.invalid/v1/models']);
});

test('https:// on a plain server is explained', async () => {
  const { origin } = await serve(() => {});
  const failure = await failureOf(clientOf(origin.replace('http', 'https')).send({ url: '/' }, newCall()));
  expect(failure.message).toContain('does not speak HTTPS');
});
