// Installs and builds whatever is out of date, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '../../..');
const SOURCES = ['packages/core/src', 'apps/api/src', 'apps/api/migrations', 'apps/web/src', 'examples'];

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (dir) => readdirSync(join(root, dir), { recursive: true }).map((file) => join(dir, file));

function npm(...args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) npm('ci', '--no-audit', '--no-fund');

const builtAt = changedAt('dist/weir.js');
if (['package-lock.json', ...SOURCES.flatMap(filesIn)].some((file) => changedAt(file) > builtAt)) npm('run', 'build');
