// Serves the editor with hot reload, in front of a server that is rebuilt and restarted whenever its source changes.
// Arguments go to `weir serve`: `npm run dev -- --config weir.json`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { installIfNeeded, root } from './install.mjs';

installIfNeeded();
const esbuild = await import('esbuild');
const vite = await import('vite');
const { copyServerAssets, serverOptions } = await import('./bundle.mjs');

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

const port = await freePort();
const outdir = join(root, 'node_modules/.cache', `weir-dev-${port}`);

// While the server restarts, the page's requests are refused. That is no news.
const logger = vite.createLogger();
const customLogger = {
  ...logger,
  error: (text, about) => about?.error?.code === 'ECONNREFUSED' || logger.error(text, about),
};

const web = await vite.createServer({
  root: join(root, 'apps/web'),
  clearScreen: false,
  customLogger,
  server: {
    host: '127.0.0.1',
    // The short form of a rule would rewrite Host, which the server compares with Origin.
    proxy: { '^/(api|trpc|hooks|mcp|metrics)\\b': { target: `http://127.0.0.1:${port}`, ws: true } },
  },
});
await web.listen();

let server;
/** Sessions and links outlive a restart, so only the first server's greeting is shown. */
let hasGreeted = false;

async function stopServer() {
  if (!server || server.exitCode !== null || server.signalCode !== null) return;
  hasGreeted = true;
  server.kill();
  await once(server, 'exit');
}

async function restartServer({ errors }) {
  if (errors.length > 0) return;
  await stopServer();
  await copyServerAssets(outdir);
  if (hasGreeted) console.log('The server has changed, and is restarting.');
  const args = [join(outdir, 'weir.js'), 'serve', '--port', String(port), '--no-open', ...process.argv.slice(2)];
  server = spawn(process.execPath, ['--enable-source-maps', ...args], {
    // So that the sign-in link, like every other address that the server gives out, leads through Vite.
    env: { ...process.env, WEIR_PUBLIC_URL: web.resolvedUrls.local[0] },
    stdio: ['ignore', hasGreeted ? 'ignore' : 'inherit', 'inherit'],
  });
}

const bundler = await esbuild.context({
  ...serverOptions(outdir),
  sourcemap: true,
  plugins: [{ name: 'restart', setup: (build) => build.onEnd(restartServer) }],
});
await bundler.watch();

// Vite would end the process at SIGTERM, and leave the server running.
process.removeAllListeners('SIGTERM');
await new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
await stopServer();
await rm(outdir, { recursive: true, force: true });
process.exit();
