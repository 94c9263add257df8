// Builds the server and the editor into one folder: `dist`, or the one that `--out` names.
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { copyServerAssets, root, serverOptions } from './bundle.mjs';

const { values } = parseArgs({ options: { out: { type: 'string' }, 'server-only': { type: 'boolean' } } });
const outdir = resolve(root, values.out ?? 'dist');

if (!values['server-only']) {
  await rm(outdir, { recursive: true, force: true });
  const vite = await import('vite');
  await vite.build({ root: join(root, 'apps/web'), logLevel: 'warn', build: { outDir: join(outdir, 'web') } });
}
await copyServerAssets(outdir);
await build(serverOptions(outdir));
