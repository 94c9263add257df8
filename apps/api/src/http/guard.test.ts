import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import { useLocalServer } from '../accounts/testing/local-server.ts';
import { PASSWORD, Visitor } from '../accounts/testing/sign-in.ts';
import { bearer, openSocket } from '../accounts/testing/socket.ts';
import { TEST_API_KEY } from '../testing/weir-process.ts';

const PUBLIC_URL = 'https://weir.example.com';

/** The status of a request and of a WebSocket's handshake, each with the admin key and these headers. */
async function statuses(url: string, sent: Record<string, string>) {
  const headers = { ...bearer(TEST_API_KEY), ...sent };
  const { statusCode, body } = await request(`${url}/api/v1/workflows`, { headers });
  await body.dump();
  const handshake = await openSocket(url, headers).then(
    (socket) => socket.close() ?? 200,
    (error) => Number(/\d{3}/.exec(error.message)),
  );
  return [statusCode, handshake];
}

describe('on a laptop', () => {
  const setting = useLocalServer();

  test.each([
    [{}, 200],
    [{ host: 'localhost:5173', origin: 'http://localhost:5173' }, 200],
    [{ host: '[::1]:4680', origin: 'http://[::1]:4680' }, 200],
    [{ host: 'other.example.com' }, 403],
    [{ host: 'localhost.example.com', origin: 'http://localhost.example.com' }, 403],
    [{ origin: 'https://other.example.com' }, 403],
    [{ host: '127.0.0.1:4680', origin: 'http://127.0.0.1:4681' }, 403],
    [{ origin: 'null' }, 403],
    [{ authorization: '' }, 401],
  ])('%o gives %i', async (headers, status) => {
    expect(await statuses(setting.url, headers)).toEqual([status, status]);
  });

  test.each(['TRACE', 'PUT'])('%s is no method of tRPC', async (method) => {
    const reply = await request(`${setting.url}/trpc/runs.get`, { method, headers: bearer(TEST_API_KEY) });
    await reply.body.dump();
    expect([reply.statusCode, reply.headers.allow]).toEqual([405, 'GET, HEAD, POST']);
  });

  test('a page on another site cannot sign in', async () => {
    const form = { token: await setting.weir.accounts.links.issue({ personId: 'owner' }, 60_000) };
    const from = async (origin: string) =>
      (await new Visitor(setting.url).send('/api/auth/use-link', form, { origin })).status;
    expect(await from('https://other.example.com')).toBe(403);
    expect(await from(setting.url)).toBe(200);
  });
});

describe('behind a reverse proxy', () => {
  const setting = useLocalServer({ WEIR_PUBLIC_URL: PUBLIC_URL });

  test.each([
    [{ host: 'weir.example.com', origin: PUBLIC_URL }, 200],
    [{ origin: PUBLIC_URL }, 200],
    [{ host: 'weir.example.com', origin: 'http://weir.example.com' }, 403],
    [{ host: 'other.example.com' }, 403],
    [{ host: 'weir.example.com', origin: 'https://other.example.com' }, 403],
  ])('%o gives %i', async (headers, status) => {
    expect(await statuses(setting.url, headers)).toEqual([status, status]);
  });

  test('the cookie is secure, and the client is the one that the proxy saw', async () => {
    const owner = new Visitor(setting.url);
    const { headers } = await owner.useLink(await setting.weir.accounts.links.issue({ personId: 'owner' }, 60_000));
    expect(headers.getSetCookie()).toEqual([expect.stringMatching(/^__Secure-weir-.*HttpOnly; Secure; SameSite=Lax/)]);

    const email = 'owner@example.com';
    await owner.mutate('account.setPassword', { password: PASSWORD, current: '', profile: { name: 'Owner', email } });
    await owner.send('/api/auth/sign-in', { email, password: PASSWORD }, { 'x-forwarded-for': '192.0.2.1, 192.0.2.7' });
    expect((await owner.query('audit.list')).entries[0].details).toEqual({ address: '192.0.2.7' });
  });
});
