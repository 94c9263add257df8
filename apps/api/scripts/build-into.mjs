import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { copyServerAssets, root, serverOptions } from './bundle.mjs';
import { licenceNotices } from './licences.mjs';

/** They give styles and character maps, which no bundler lists as modules. */
const COPIED_FROM = ['node_modules/tailwindcss/package.json', 'node_modules/pdfjs-dist/package.json'];

/** Gives the files that went in. */
export async function buildServer(outdir) {
  await copyServerAssets(outdir);
  return Object.keys((await build({ ...serverOptions(outdir), metafile: true })).metafile.inputs);
}

async function buildWeb(outDir) {
  const vite = await import('vite');
  const { output } = await vite.build({ root: join(root, 'apps/web'), logLevel: 'warn', build: { outDir } });
  return output.flatMap(
    ({ moduleIds, originalFileNames }) => moduleIds ?? originalFileNames.map((name) => join('apps/web', name)),
  );
}

export async function buildInto(outdir) {
  await rm(outdir, { recursive: true, force: true });
  const sources = [...(await buildWeb(join(outdir, 'web'))), ...(await buildServer(outdir)), ...COPIED_FROM];
  await writeFile(join(outdir, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(sources));
}
