import { isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Access, requireRole } from '../accounts/access.ts';
import type { Actor, Role } from '../accounts/actor.ts';
import { Refusal } from '../refusal.ts';

declare module 'fastify' {
  interface FastifyRequest {
    actor: Actor | undefined;
  }
  interface FastifyContextConfig {
    /** The role that a route takes. A route that names none takes `admin`. */
    role?: Role | 'public';
  }
}

const hostnameOf = (host: string): string =>
  host
    .replace(/:\d+$/, '')
    .replace(/^\[|\]$/g, '')
    .toLowerCase();

/** A page on another site can reach this server through a name of its own that resolves here, or by a plain request. */
function checkSite({ headers: { host = '', origin } }: FastifyRequest, publicUrl: URL | undefined): void {
  const name = hostnameOf(host);
  if (name !== 'localhost' && !isIP(name) && name !== publicUrl?.hostname) {
    throw new Refusal('FORBIDDEN', `Weir does not answer to the name "${name}". Set WEIR_PUBLIC_URL to its address.`);
  }
  const ownOrigin = host === publicUrl?.host ? publicUrl.origin : `http://${host}`;
  if (origin !== undefined && origin !== ownOrigin && origin !== publicUrl?.origin) {
    throw new Refusal('FORBIDDEN', `Pages at ${origin} may not call Weir. Set WEIR_PUBLIC_URL if that is its address.`);
  }
}

/** Checks every request's site and role before any of its body is read, and cuts it off if it loses that role. */
export function guard(app: FastifyInstance, access: Access, publicUrl: URL | undefined): void {
  app.decorateRequest('actor', undefined);
  app.addHook('onRequest', async (request, reply) => {
    checkSite(request, publicUrl);
    const { role = request.is404 ? 'public' : 'admin' } = request.routeOptions.config;
    if (role === 'public') return;
    const { headers, socket } = request;
    request.actor = requireRole(await access.identify(headers), role);
    // WebSockets and event streams outlast the check.
    const stopWatching = !socket.destroyed && access.watch(headers, request.actor, () => socket.destroy());
    if (stopWatching) reply.raw.once('close', stopWatching);
  });
}

/** Gives a role to the routes that a plugin adds. */
export function routesTake(role: Role | 'public', app: FastifyInstance): void {
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, role };
  });
}
