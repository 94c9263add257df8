import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Failure } from '../../failure.ts';
import type { Call, Exchange, InputFile, Provider, TextRequest } from '../capabilities.ts';
import { connectionSchema } from '../connection.ts';
import { openProvider } from '../open-provider.ts';
import { startLoopback } from './loopback.ts';

export const KEY = 'sk-test/4f9a+27c1d08b6e35';

/** Typed as if it had every capability, so that a test need not check for the one it is about. */
export const connect = (connection: object) =>
  openProvider(connectionSchema.parse(connection)) as Promise<Required<Provider>>;

export function newCall() {
  const controller = new AbortController();
  // biome-ignore lint/suspicious/noExplicitAny: a test knows which kind of exchange it made.
  const exchanges: any[] = [];
  const call: Call = {
    signal: controller.signal,
    record(exchange: Exchange) {
      if (!exchanges.includes(exchange)) exchanges.push(exchange);
    },
  };
  return { ...call, exchanges, abort: (reason?: unknown) => controller.abort(reason) };
}

export const ask = (text: string, rest: Partial<TextRequest> = {}): TextRequest => ({
  model: 'some-model',
  messages: [{ role: 'user', text }],
  ...rest,
});

/** A server that lasts as long as the test. */
export async function serve(handle: Parameters<typeof startLoopback>[0]) {
  const server = await startLoopback(handle);
  onTestFinished(server.close);
  return server;
}

/** An origin of this machine at which nothing listens any more. */
export async function closedOrigin(): Promise<string> {
  const server = await startLoopback(() => {});
  await server.close();
  return server.origin;
}

/** A file that lasts as long as the test. */
export function fileOf({ bytes, mime }: { bytes: Uint8Array | string; mime: string }): InputFile {
  const path = join(tmpdir(), `weir-input-${randomUUID()}`);
  writeFileSync(path, bytes);
  onTestFinished(() => rmSync(path));
  return { path, mime, size: Buffer.byteLength(bytes) };
}

export async function failureOf(work: Promise<unknown>): Promise<Failure> {
  const outcome = await work.catch((error) => error);
  expect(outcome).toBeInstanceOf(Failure);
  return outcome;
}
