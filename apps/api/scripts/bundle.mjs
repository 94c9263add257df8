// How the server is bundled. One bundle starts several times faster than thousands of small modules.
import { cp, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root } from './install.mjs';

export { root };

/** The root package's dependencies hold native code, WebAssembly or data files, so they stay outside the bundle. */
const { dependencies } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));

export const serverOptions = (outdir) => ({
  absWorkingDir: root,
  entryPoints: { weir: 'apps/api/src/cli/main.ts', 'sandbox-worker': 'apps/api/src/sandbox/worker.ts' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Its CommonJS entry requires its own files in a way that no bundler can follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  external: Object.keys(dependencies),
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as weirRequire } from 'node:module'; const require = weirRequire(import.meta.url);",
  },
  logLevel: 'error',
});

export async function copyServerAssets(outdir) {
  await cp(join(root, 'apps/api/migrations'), join(outdir, 'migrations'), { recursive: true });
  await cp(join(root, 'examples'), join(outdir, 'examples'), { recursive: true });
  // PDF.js's character maps, which unpdf leaves out. Nothing else of pdfjs-dist is needed, so it is not installed for users.
  const pdfjs = createRequire(import.meta.url).resolve('pdfjs-dist/package.json');
  await cp(join(pdfjs, '../cmaps'), join(outdir, 'pdf-cmaps'), { recursive: true });
}
