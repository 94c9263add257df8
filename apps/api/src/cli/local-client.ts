import { Readable } from 'node:stream';
import { createTRPCClient, localLink } from '@trpc/client';
import type { Actor } from '../accounts/actor.ts';
import { type AppRouter, appRouter } from '../api/router.ts';
import { exportBatch } from '../batches/export.ts';
import { SetupError } from '../refusal.ts';
import { FolderInUse } from '../store/data-folder.ts';
import { openWeir, type WeirOptions } from '../weir.ts';
import type { Client } from './client.ts';

/** Whoever can open the data folder can do everything. */
const actor: Actor = { name: 'command line', role: 'admin' };

function suggestServer(error: unknown): never {
  if (!(error instanceof FolderInUse)) throw error;
  throw new SetupError(
    `${error.message}\nIf it is a server, let it do the work: set WEIR_API_KEY, and use --server http://127.0.0.1:4680.`,
  );
}

/** Weir in this process. Nothing is recovered, so only the runs that the command names make calls. */
export async function localClient(options: WeirOptions): Promise<Client> {
  const weir = await openWeir(options).catch(suggestServer);
  const link = localLink({ router: appRouter, createContext: async () => ({ weir, actor }) });
  // A server's socket keeps its process alive while runs wait. Here nothing else would.
  const keepAlive = setInterval(() => {}, 60_000);
  return {
    api: createTRPCClient<AppRouter>({ links: [link] }),
    upload: (bytes, file) => weir.artifacts.save(bytes, file),
    async download(id) {
      const file = await weir.artifacts.find(id);
      return file && weir.artifacts.blobs.read(file.sha256);
    },
    batchResults: async (id, format) => Readable.from(await exportBatch(weir, await weir.batches.get(id), format)),
    takeUpBatch: (id) => weir.dispatch.recover(id),
    close: () => weir.close().finally(() => clearInterval(keepAlive)),
  };
}
