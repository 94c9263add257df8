// Installs and builds whatever is out of date, so that `npm start` and `npm test` work in a fresh clone.
// It is also the `prepare` step of an install, which therefore leaves nothing to build for the script that began it.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { installIfNeeded, root } from './install.mjs';

const FOLDERS = [
  'packages/core/src',
  'apps/api/src',
  'apps/api/scripts',
  'apps/api/migrations',
  'apps/web/src',
  'apps/web/public',
  'examples',
];
const FILES = ['package.json', 'package-lock.json', 'apps/web/index.html', 'apps/web/vite.config.ts'];

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Folders count too: theirs is the only time that changes when a file is deleted. */
const within = (folder) => [
  folder,
  ...readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
];

if (!process.argv.includes('--no-install')) installIfNeeded();

const builtAt = Math.min(changedAt('dist/weir.js'), changedAt('dist/web/index.html'));
if ([...FILES, ...FOLDERS.flatMap(within)].some((path) => changedAt(path) > builtAt)) {
  console.error('Building Weir.');
  await (await import('./build-into.mjs')).buildInto(join(root, 'dist'));
}
