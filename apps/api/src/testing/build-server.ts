// Vitest's global setup: bundles the current source, so that tests start the same program that users do.
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { copyServerAssets, root, serverOptions } from '../../scripts/bundle.mjs';

export default async function setup() {
  // Inside the project, where the bundle finds its external packages.
  const parent = join(root, 'dist-test');
  await mkdir(parent, { recursive: true });
  const dir = await mkdtemp(join(parent, 'server-'));
  await Promise.all([build(serverOptions(dir)), copyServerAssets(dir)]);
  process.env.WEIR_BUILD_DIR = dir;
  return () => rm(dir, { recursive: true, force: true });
}
