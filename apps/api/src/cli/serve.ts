import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { causeOf } from '@weir/core';
import { type Welcome, welcome } from '../accounts/welcome.ts';
import { createServer } from '../http/server.ts';
import { log } from '../log.ts';
import { SetupError } from '../refusal.ts';
import { startTriggers } from '../triggers/start-triggers.ts';
import { openWeir, type Weir, type WeirOptions } from '../weir.ts';
import { stopRequest } from './stop-request.ts';

export interface ServeOptions extends WeirOptions {
  port: number;
  host: string;
  open: boolean;
  worker: boolean;
}

function cannotListen(error: unknown, { host, port }: ServeOptions): SetupError {
  const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
  return new SetupError(
    busy
      ? `Port ${port} is in use. Stop the program that has it, or choose another with --port.`
      : `Weir cannot listen on ${host}:${port}: ${causeOf(error)}. Choose another --host or --port.`,
  );
}

/** A full disk must not keep the server from starting and saying so. */
function welcomeTo({ accounts }: Weir, url: string, { data, open }: ServeOptions): Promise<Welcome> {
  const linkCommand = `node "${process.argv[1]}" sign-in-link --data "${resolve(data)}"`;
  return welcome(accounts, { url, linkCommand, atTerminal: process.stdout.isTTY, opensBrowser: open }).catch(
    (error) => {
      log.warn(`No sign-in link was made: ${causeOf(error)}`);
      return { lines: [], browserUrl: url };
    },
  );
}

export async function serve(options: ServeOptions): Promise<void> {
  const stopRequested = stopRequest();
  const weir = await openWeir(options, options.worker ? 'both' : 'requests');
  try {
    const server = await createServer(weir);
    await server.ready();
    await server.listen(options).catch((error) => Promise.reject(cannotListen(error, options)));
    weir.dispatch.recover();
    weir.batches.feeders.recover();
    const stopTriggers = startTriggers(weir);
    weir.retention.start();

    const { address, family, port } = server.server.address() as AddressInfo;
    const host = ['0.0.0.0', '::'].includes(address) ? '127.0.0.1' : family === 'IPv6' ? `[${address}]` : address;
    const ownUrl = `http://${host}:${port}`;
    const url = weir.publicUrl?.origin ?? ownUrl;
    const { lines, browserUrl } = await welcomeTo(weir, url, options);
    const proxied = url === ownUrl ? [] : [`It listens on ${ownUrl}`];
    console.log([`Weir is running at ${url}`, ...proxied, ...lines].join('\n'));
    if (options.open) await (await import('open')).default(browserUrl).catch(() => {});

    await stopRequested;
    await stopTriggers();
    await server.close();
  } finally {
    await weir.close();
  }
}
