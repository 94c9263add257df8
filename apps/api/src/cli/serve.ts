import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { causeOf } from '@weir/core';
import { createServer } from '../http/server.ts';
import { SetupError } from '../refusal.ts';
import { openWeir, type WeirOptions } from '../weir.ts';

export interface ServeOptions extends WeirOptions {
  port: number;
  host: string;
  open: boolean;
}

function cannotListen(error: unknown, { host, port }: ServeOptions): SetupError {
  const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
  return new SetupError(
    busy
      ? `Port ${port} is in use. Stop the program that has it, or choose another with --port.`
      : `Weir cannot listen on ${host}:${port}: ${causeOf(error)}. Choose another --host or --port.`,
  );
}

export async function serve(options: ServeOptions): Promise<void> {
  const stopRequested = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const weir = await openWeir(options);
  try {
    const server = await createServer(weir);
    await server.ready();
    await server.listen(options).catch((error) => Promise.reject(cannotListen(error, options)));
    weir.dispatch.recover();

    const { address, family, port } = server.server.address() as AddressInfo;
    const host = ['0.0.0.0', '::'].includes(address) ? '127.0.0.1' : family === 'IPv6' ? `[${address}]` : address;
    const url = weir.publicUrl?.origin ?? `http://${host}:${port}`;
    console.log(`Weir is running at ${url}`);
    if (options.open) await (await import('open')).default(url).catch(() => {});

    await stopRequested;
    await server.close();
  } finally {
    await weir.close();
  }
}
