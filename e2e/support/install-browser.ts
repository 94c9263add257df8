import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { launchOptions } from './chromium.ts';

/** Playwright's global setup. Installing is a no-op once its Chromium is there. */
export default function installBrowser() {
  if (launchOptions.executablePath) return;
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  execFileSync(process.execPath, [cli, 'install', '--only-shell', 'chromium'], { stdio: 'inherit' });
}
