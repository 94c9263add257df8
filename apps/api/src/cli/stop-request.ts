import { once } from 'node:events';

/** Resolves at the first Ctrl-C or SIGTERM. Ask before starting up, so that one sent meanwhile is not missed. */
export const stopRequest = (): Promise<unknown> => Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
