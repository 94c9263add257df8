import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { signInOwner, useLocalServer } from './testing/local-server.ts';
import { PASSWORD, printedLink, tokenOf, Visitor } from './testing/sign-in.ts';
import { welcome } from './welcome.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 1440 * MINUTE_MS;

const skipAhead = (ms: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
afterEach(() => void vi.useRealTimers());

describe('a team', () => {
  const setting = useLocalServer();
  const stranger = () => new Visitor(setting.url);
  let owner: Visitor;
  beforeAll(async () => {
    owner = await signInOwner(setting);
  });

  test('an invitation gives its own role once, and a refused form does not spend it', async () => {
    await owner.invite('taken', 'viewer');
    const { token } = await owner.mutate('people.invite', { role: 'operator' });
    const form = { name: '新同事', email: ' New@Example.com', password: PASSWORD };
    const guest = stranger();
    expect((await guest.useLink(token, { ...form, email: 'TAKEN@example.com' })).status).toBe(409);
    for (const wrong of [{ role: 'admin' }, { password: 'short' }, { name: 'a\0' }, { email: 'owner@weir.invalid' }]) {
      expect((await guest.useLink(token, { ...form, ...wrong })).status).toBe(400);
    }
    expect((await guest.useLink(token, { ...form, name: 'x'.repeat(5000) })).body.message).toContain('4 kB');
    await guest.useLink(token, form);
    expect(await guest.me()).toMatchObject({ name: '新同事', email: 'new@example.com', role: 'operator' });
    expect((await stranger().useLink(token, { ...form, email: 'late@example.com' })).status).toBe(404);
  });

  test('an invitation is void when it is withdrawn, when its admin steps down, and after a week', async () => {
    const status = async ({ token }: { token: string }) =>
      (await stranger().send('/api/auth/read-link', { token })).status;
    const withdrawn = await owner.mutate('people.invite', { role: 'viewer' });
    await owner.mutate('people.withdrawInvitation', { id: (await owner.query('people.list')).invitations[0].id });
    expect(await status(withdrawn)).toBe(404);

    const deputy = await owner.invite('deputy', 'admin');
    const wayBack = await deputy.mutate('people.invite', { role: 'admin' });
    await owner.mutate('people.setRole', { id: (await deputy.me()).id, role: 'viewer' });
    expect(await status(wayBack)).toBe(404);

    const forgotten = await owner.mutate('people.invite', { role: 'viewer' });
    expect(await status(forgotten)).toBe(200);
    skipAhead(7 * DAY_MS + MINUTE_MS);
    expect(await status(forgotten)).toBe(404);
  });

  test('changing a password takes the current one, and signs the other browsers out', async () => {
    const here = await owner.invite('careful', 'viewer');
    const there = stranger();
    await there.signIn('careful@example.com');
    const change = (current: string) => here.mutate('account.setPassword', { current, password: 'another password' });
    await expect(change('a wrong guess')).rejects.toThrow('The current password is wrong');
    expect(await there.me()).not.toBeNull();
    await change(PASSWORD);
    expect(await there.me()).toBeNull();
    expect(await here.me()).not.toBeNull();
  });

  test('an email gets ten guesses, however they are sent, until time passes or an admin makes a link', async () => {
    const email = 'guessed@example.com';
    const { id } = await (await owner.invite('guessed', 'viewer')).me();
    const guesses = await Promise.all(Array.from({ length: 13 }, () => stranger().signIn(email, 'a wrong guess')));
    expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429, 429]);
    const { status, headers } = await stranger().signIn(email);
    expect(status).toBe(429);
    expect(Number(headers.get('retry-after'))).toBeGreaterThan(600);

    await stranger().useLink((await owner.mutate('people.resetPassword', { id })).token, { password: PASSWORD });
    expect((await stranger().signIn(email)).status).toBe(200);
  });

  test('an address gets fifty wrong guesses in 15 minutes over all emails, and right ones are free', async () => {
    const attempt = (n: number, right: boolean) =>
      setting.weir.accounts.throttle.attempt({ email: `${n}@example.com`, address: '192.0.2.1' }, async () => right);
    for (let n = 0; n < 100; n++) await attempt(n, n % 2 === 0);
    await expect(attempt(100, true)).rejects.toThrow('Too many wrong passwords');
    skipAhead(16 * MINUTE_MS);
    expect(await attempt(100, true)).toBe(true);
  });

  test('a session that is used lasts, and one that is not ends after 90 days', async () => {
    const [used, unused] = [await owner.invite('used', 'viewer'), await owner.invite('unused', 'viewer')];
    skipAhead(60 * DAY_MS);
    await used.me();
    skipAhead(60 * DAY_MS);
    setting.weir.accounts.access.forget();
    expect(await used.me()).not.toBeNull();
    expect(await unused.me()).toBeNull();
  });
});

describe('the last admin', () => {
  const setting = useLocalServer();

  test('cannot be lost, even when two remove each other at once', async () => {
    const owner = await signInOwner(setting);
    await expect(owner.mutate('people.remove', { id: 'owner' })).rejects.toThrow('at least one admin');
    await expect(owner.mutate('people.setRole', { id: 'owner', role: 'editor' })).rejects.toThrow('at least one admin');

    const { id } = await (await owner.invite('rival', 'admin')).me();
    const { people } = setting.weir.accounts;
    await Promise.allSettled([people.remove('owner'), people.setRole(id, 'viewer')]);
    expect((await people.list()).filter(({ role }) => role === 'admin')).toHaveLength(1);
  });
});

describe('a start at a terminal', () => {
  const setting = useLocalServer();

  test('opens one link and prints another, until an admin has a password', async () => {
    const { url, weir } = setting;
    const start = () => welcome(weir.accounts, { url, atTerminal: true, opensBrowser: true, linkCommand: 'COMMAND' });
    const owner = new Visitor(url);
    for (const _ of ['first start', 'second start']) {
      const { browserUrl, lines } = await start();
      expect((await owner.useLink(tokenOf(browserUrl))).status).toBe(200);
      expect((await owner.useLink(tokenOf(printedLink(lines.join('\n'))))).status).toBe(200);
    }
    const { browserUrl: unused } = await start();
    const profile = { name: 'First', email: 'first@example.com' };
    await owner.mutate('account.setPassword', { password: PASSWORD, current: '', profile });
    expect((await owner.useLink(tokenOf(unused), { password: PASSWORD })).status).toBe(404);
    expect(await start()).toEqual({ browserUrl: url, lines: ['If you cannot sign in, run: COMMAND'] });
  });
});
