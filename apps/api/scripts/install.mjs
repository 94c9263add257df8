// Uses nothing but Node, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../../..');

const packagesIn = (lockfile) => JSON.parse(readFileSync(join(root, lockfile), 'utf8')).packages;

/** npm writes this last, so an install that was cut short has none. */
const INSTALLED = 'node_modules/.package-lock.json';

/** Goes by versions, not by the files' times: a needless install may compile SQLite for minutes. */
function isInstalled() {
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional, devOptional }]) =>
      !path.includes('node_modules/') ||
      (installed[path] ? installed[path].version === version : optional || devOptional),
  );
}

export function installIfNeeded() {
  const isFresh = !existsSync(join(root, INSTALLED));
  if (!isFresh && isInstalled()) return;
  console.error('Installing the dependencies. Where SQLite has to be compiled, this takes a few minutes.');
  // `npm ci` starts from nothing, and `npm install` keeps what is there. On Windows npm is a script, hence the shell.
  const command = `npm ${isFresh ? 'ci' : 'install'} --include=dev --no-audit --no-fund`;
  const { status } = spawnSync(command, { cwd: root, stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}
