import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { freePort } from './free-port.ts';

/** Debian keeps the server's programs off PATH. */
function program(name: string) {
  const debian = '/usr/lib/postgresql';
  const newest = existsSync(debian) && readdirSync(debian).sort((a, b) => Number(b) - Number(a))[0];
  return newest ? join(debian, newest, 'bin', name) : name;
}

/** A PostgreSQL server of the test's own, on loopback, with its default durability. */
export async function startPostgres() {
  const dir = mkdtempSync(join(tmpdir(), 'weir-postgres-'));
  const port = await freePort();
  // It refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(dir, user.uid, user.gid);
  const run = (name: string, ...args: string[]) =>
    execFileSync(program(name), args, { ...user, cwd: dir, stdio: 'pipe' });
  const data = join(dir, 'data');
  const settings = `-p ${port} -h 127.0.0.1 -k ${dir} -c max_connections=300`;
  const start = () => run('pg_ctl', 'start', '-D', data, '-o', settings, '-l', join(dir, 'log'));
  /** As in a crash: no checkpoint, and no goodbye to clients. */
  const crash = () => run('pg_ctl', 'stop', '-D', data, '-m', 'immediate');
  run('initdb', '-D', data, '-U', 'weir', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  start();
  return {
    url: `postgres://weir@127.0.0.1:${port}/postgres`,
    start,
    crash,
    close() {
      crash();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

export async function queryOnce(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

/** Makes an empty database on a server, and gives its URL. */
export async function newDatabase(serverUrl: string) {
  const name = `weir_${crypto.randomUUID().replaceAll('-', '')}`;
  await queryOnce(serverUrl, `create database ${name}`);
  return new URL(`/${name}`, serverUrl).href;
}
