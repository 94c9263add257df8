import type { Readable } from 'node:stream';
import type { TRPCClient } from '@trpc/client';
import type { FileValue } from '@weir/core';
import type { AppRouter } from '../api/router.ts';
import type { ExportFormat } from '../batches/export.ts';
import type { WeirOptions } from '../weir.ts';

/** Where a command works: on the server at that address, or else in its own process. */
export interface Target extends WeirOptions {
  server?: string;
}

/** Weir as a command sees it, be it in this process or on a server. */
export interface Client {
  /** Every procedure, subscriptions included. */
  api: TRPCClient<AppRouter>;
  upload(bytes: Readable, file: { name: string; mime: string }): Promise<FileValue>;
  /** Nothing where no such file is stored. */
  download(id: string): Promise<Readable | undefined>;
  batchResults(id: string, format: ExportFormat): Promise<Readable>;
  /** Goes on with the runs that a batch had at work when its process ended. A server does that by itself. */
  takeUpBatch(id: string): void;
  close(): Promise<void>;
}
