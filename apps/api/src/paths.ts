import { join, resolve } from 'node:path';

/** The folder that the build wrote. Tests that import the source point this at a build of their own. */
const buildDir = resolve(process.env.WEIR_BUILD_DIR ?? import.meta.dirname);

export const paths = {
  web: join(buildDir, 'web'),
  migrations: join(buildDir, 'migrations'),
  examples: join(buildDir, 'examples'),
  sandboxWorker: join(buildDir, 'sandbox-worker.js'),
  pdfCmaps: join(buildDir, 'pdf-cmaps'),
};
