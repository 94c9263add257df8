import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/install-browser.ts',
  // Each run clears its output folder, so runs against different builds keep theirs apart.
  outputDir: process.env.WEIR_BUILD_DIR ? `${process.env.WEIR_BUILD_DIR}/test-results` : 'test-results',
  projects: [
    { name: 'browser', testIgnore: 'cluster/**' },
    { name: 'cluster', testDir: 'e2e/cluster' },
  ],
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions,
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
  },
});
