import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { WeirProcess, weirBin } from '../testing/weir-process.ts';
import { PASSWORD, printedLink, tokenOf, Visitor } from './testing/sign-in.ts';
import { openSocket } from './testing/socket.ts';

const profile = { name: 'First', email: 'first@example.com' };

async function start() {
  const weir = await WeirProcess.start();
  onTestFinished(() => weir.close());
  return weir;
}

/** What the server prints at a further start. */
async function restart(weir: WeirProcess) {
  const from = weir.output.length;
  await weir.restart();
  return weir.output.slice(from);
}

const signInLink = (dataDir: string, ...args: string[]) =>
  promisify(execFile)(process.execPath, [weirBin(), 'sign-in-link', ...args, '--data', dataDir]);

test('one use of one printed link makes the owner, who stays signed in, and later logs hold no link', async () => {
  const weir = await start();
  const earlier = tokenOf(printedLink(weir.output));
  const token = tokenOf(printedLink(await restart(weir)));
  const visitors = [new Visitor(weir.url), new Visitor(weir.url), new Visitor(weir.url)];
  expect(await visitors[0]?.me()).toBeNull();

  const replies = await Promise.all(visitors.map((visitor) => visitor.useLink(token)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404, 404]);
  expect((await new Visitor(weir.url).useLink(earlier)).status).toBe(404);
  expect((await new Visitor(weir.url).send('/api/auth/sign-up/email', profile)).status).toBe(404);

  const printed = await restart(weir);
  expect(printed).toContain('sign-in-link');
  expect(printed).not.toContain('#');
  const owner = visitors.find(({ cookies }) => cookies.size > 0);
  expect(await owner?.me()).toEqual({ id: 'owner', name: 'Owner', email: null, role: 'admin', hasPassword: false });
});

test('two servers on one host keep their own sessions in one browser', async () => {
  const servers = await Promise.all([start(), start()]);
  const [one, other] = (await Promise.all(servers.map(Visitor.owner))) as [Visitor, Visitor];
  other.cookies = one.cookies = new Map([...one.cookies, ...other.cookies]);
  expect(await one.me()).toMatchObject({ role: 'admin' });
  await one.signOut();
  expect(await one.me()).toBeNull();
  expect(await other.me()).toMatchObject({ role: 'admin' });
});

// It reads SQLite's files.
test.skipIf(process.env.WEIR_TEST_POSTGRES_URL)(
  'the command line lets a lost admin back in while the server runs, and nothing secret is stored',
  async () => {
    const weir = await start();
    const lost = await Visitor.owner(weir);
    const second = new Visitor(weir.url);
    await second.useLink(tokenOf((await signInLink(weir.dataDir)).stdout));
    expect(await second.me()).toMatchObject({ id: 'owner' });

    await lost.mutate('account.setPassword', { password: PASSWORD, current: '', profile });
    expect(await second.me()).toBeNull();
    const socket = await openSocket(weir.url, lost.headers);
    await expect(signInLink(weir.dataDir, 'nobody@example.com')).rejects.toThrow('The admins are: first@example.com');
    await expect(signInLink(join(weir.dir, 'elsewhere'))).rejects.toThrow('There is no Weir database');

    const link = (await signInLink(weir.dataDir, 'First@Example.com')).stdout.trim();
    expect(new URL(link).origin).toBe(weir.url);
    const found = new Visitor(weir.url);
    expect((await found.useLink(tokenOf(link), { password: 'short' })).status).toBe(400);
    expect((await found.useLink(tokenOf(link), { password: 'a new password' })).status).toBe(200);
    await socket.closed;
    expect((await new Visitor(weir.url).signIn(profile.email)).status).toBe(401);
    expect((await new Visitor(weir.url).signIn(profile.email, 'a new password')).status).toBe(200);

    const { key } = await found.mutate('keys.create', { name: 'script', role: 'viewer' });
    const { token } = await found.mutate('people.invite', { role: 'viewer' });
    const files = (await readdir(weir.dataDir)).filter((name) => name.startsWith('weir.sqlite'));
    const stored = (await Promise.all(files.map((name) => readFile(join(weir.dataDir, name), 'latin1')))).join();
    for (const secret of [key, token, tokenOf(link), PASSWORD, 'a new password']) {
      expect((stored + weir.output).includes(secret)).toBe(false);
    }
  },
);
