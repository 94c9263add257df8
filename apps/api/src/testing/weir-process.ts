import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { newDatabase } from '../cluster/testing/postgres.ts';
import { ApiClient } from './api-client.ts';

export const TEST_API_KEY = 'test-admin-key-6c1f0e9a4b7d2358';

export const weirBin = () => resolve(process.env.WEIR_BUILD_DIR ?? 'dist', 'weir.js');

export interface WeirProcessOptions {
  /** The config file's content. */
  config?: object;
  env?: Record<string, string>;
  /** More flags for `serve`. */
  flags?: string[];
  /** Starts `weir worker` in place of `weir serve`. */
  worker?: boolean;
}

/** The built program as a real child process, with a data folder of its own. It keeps its port across restarts. */
export class WeirProcess extends ApiClient {
  /** All that it has printed, across restarts. */
  output = '';
  dir = '';
  child!: ChildProcess;
  options: WeirProcessOptions = {};
  /** What selects its database. */
  env: { WEIR_DATABASE_URL?: string } = {};

  static async start(options: WeirProcessOptions = {}) {
    const weir = new WeirProcess('', TEST_API_KEY);
    // The cluster's test command runs ordinary tests again on PostgreSQL, each server with a database of its own.
    const postgres = process.env.WEIR_TEST_POSTGRES_URL;
    const database = postgres && { WEIR_DATABASE_URL: await newDatabase(postgres) };
    weir.env = database || {};
    weir.options = options;
    weir.dir = await mkdtemp(join(tmpdir(), 'weir-test-'));
    await writeFile(weir.configFile, JSON.stringify(options.config ?? {}));
    await weir.boot();
    return weir;
  }

  /** Another process on the same database, data folder and config. */
  async sibling(options: WeirProcessOptions = {}) {
    const { dir, env } = this;
    const merged = { ...options, env: { ...this.options.env, ...options.env } };
    const weir = Object.assign(new WeirProcess('', TEST_API_KEY), { dir, env, options: merged });
    await weir.boot();
    return weir;
  }

  get dataDir() {
    return join(this.dir, 'data');
  }

  get configFile() {
    return join(this.dir, 'config.json');
  }

  async boot() {
    const port = this.url ? new URL(this.url).port : '0';
    const { worker, flags = [] } = this.options;
    const command = worker ? ['worker'] : ['serve', '--port', port, '--no-open', ...flags];
    const env = { ...process.env, WEIR_API_KEY: TEST_API_KEY, ...this.env, ...this.options.env };
    const child = spawn(
      process.execPath,
      [weirBin(), ...command, '--data', this.dataDir, '--config', this.configFile],
      { env },
    );
    this.child = child;
    const from = this.output.length;
    const url = await new Promise<string>((ready, fail) => {
      const collect = (data: Buffer) => {
        this.output += data;
        const found = / is running(?: at (\S+)|\.)\n/.exec(this.output.slice(from));
        if (found) ready(found[1] ?? '');
      };
      child.stdout.on('data', collect);
      child.stderr.on('data', collect);
      child.on('close', () => fail(new Error(`The server exited:\n${this.output.slice(from)}`)));
    });
    this.url = url;
  }

  /** Gives the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      const exited = once(this.child, 'exit');
      this.child.kill(signal);
      await exited;
    }
    return this.child.exitCode;
  }

  async restart(signal: NodeJS.Signals = 'SIGKILL') {
    await this.stop(signal);
    await this.boot();
  }

  async close() {
    await this.stop('SIGKILL');
    await rm(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}
