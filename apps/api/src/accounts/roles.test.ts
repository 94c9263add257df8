import { subscribe } from 'node:diagnostics_channel';
import { flow, node } from '@weir/core/testing';
import type { FastifyInstance, RouteOptions } from 'fastify';
import { request } from 'undici';
import { beforeAll, expect, test } from 'vitest';
import type { Meta } from '../api/trpc.ts';
import { procedures } from '../http/rest.ts';
import { ApiClient } from '../testing/api-client.ts';
import { hasRole, ROLES, type Role } from './actor.ts';
import { useLocalServer } from './testing/local-server.ts';
import { bearer, openSocket } from './testing/socket.ts';

/** All that answers without sign-in or a key. */
const PUBLIC_ROUTES = [
  'GET /*', // the web app's files
  'GET /api/health',
  'GET /api/openapi.json',
  'GET /api/workflow.schema.json',
  'GET /api/auth/session',
  'POST /api/auth/sign-in',
  'POST /api/auth/sign-out',
  'POST /api/auth/read-link',
  'POST /api/auth/use-link',
  'POST /hooks/:id', // checks the trigger's own secret
];

/** All that a viewer may send but a GET. None changes anything, except the viewer's own account. */
const VIEWER_WRITES = [
  'account.setPassword',
  'account.setProfile',
  'workflows.validate',
  '/api/v1/validate',
  '/trpc/:path', // each procedure then checks its own role
];

/** The least role for each area's mutations. Those of an area that is not named here take an admin. */
const WRITERS: Record<string, Role> = {
  account: 'viewer',
  runs: 'operator',
  batches: 'operator',
  workflows: 'editor',
  triggers: 'editor',
};

const ADMINS_ONLY = /^(people|keys|audit)\./;

const routes: RouteOptions[] = [];
const keys = {} as Record<Role, string>;

subscribe('fastify.initialization', (message) =>
  (message as { fastify: FastifyInstance }).fastify.addHook('onRoute', (route) => void routes.push(route)),
);
const setting = useLocalServer();
let url: string;

beforeAll(async () => {
  url = setting.url;
  for (const role of ROLES) keys[role] = (await setting.weir.accounts.keys.create(role, role, 'test')).key;
});

const allRoutes = () =>
  routes.flatMap(({ method, url: path, config }) =>
    [method].flat().map((one) => ({ name: `${one} ${path}`, method: one, path, role: config?.role })),
  );

const allProcedures = () => procedures.map(([path, { _def }]) => ({ path, type: _def.type, ...(_def.meta as Meta) }));

const verdictFor = (role: Role, needed: Role) => (hasRole({ role }, needed) ? 'let in' : 'forbidden');
const verdictOf = (status: number) => ({ 401: 'unknown', 403: 'forbidden' })[status] ?? 'let in';

test('only the listed routes are public', () => {
  const open = allRoutes().filter(({ role, method }) => role === 'public' && method !== 'HEAD');
  expect(open.map(({ name }) => name).sort()).toEqual([...PUBLIC_ROUTES].sort());
});

test('every other route refuses strangers and lower roles, and lets its own role in', async () => {
  const guarded = allRoutes().filter(({ role }) => role !== 'public');
  expect(guarded.length).toBeGreaterThan(30);
  for (const { name, method, path, role: needed } of guarded) {
    expect(needed, `${name} names no role`).toBeDefined();
    const verdict = async (headers = {}) => {
      const { statusCode, body } = await request(url + path.replace(/:\w+/g, 'none'), { method, headers });
      await body.dump();
      // tRPC's adapter takes every method, and then cannot make a `Request` of this one.
      if (method !== 'TRACE') expect(statusCode, name).toBeLessThan(500);
      return verdictOf(statusCode);
    };
    expect(await verdict(), name).toBe('unknown');
    expect(await verdict(bearer('weir_wrong')), name).toBe('unknown');
    for (const role of ROLES) {
      expect(await verdict(bearer(keys[role])), `${name} as ${role}`).toBe(verdictFor(role, needed as Role));
    }
  }
});

test.each(ROLES)('every procedure holds a key of the role %s to its own role', async (role) => {
  const socket = await openSocket(url, bearer(keys[role]));
  for (const { path, type, role: needed } of allProcedures()) {
    expect(needed, `${path} names no role`).toBeDefined();
    const { error } = await socket.call(type, path, 'an input that nothing takes');
    expect(verdictOf(error?.data.httpStatus), path).toBe(verdictFor(role, needed as Role));
  }
  socket.close();
});

test('no procedure or route asks for less than its kind of work takes', () => {
  for (const { path, type, role = 'viewer' } of allProcedures()) {
    const writes = type === 'mutation' && !VIEWER_WRITES.includes(path);
    const least = ADMINS_ONLY.test(path) ? 'admin' : writes ? (WRITERS[path.split('.')[0] ?? ''] ?? 'admin') : 'viewer';
    expect(hasRole({ role }, least), `${path} should take at least ${least}`).toBe(true);
  }
  const viewerWrites = allRoutes().filter(({ role, method }) => role === 'viewer' && !['GET', 'HEAD'].includes(method));
  expect(viewerWrites.filter(({ path }) => !VIEWER_WRITES.includes(path))).toEqual([]);
});

test('an operator runs published workflows, but none of their own writing', async () => {
  const workflow = flow({ pass: node('CONTROL_NOOP') });
  const { id: workflowId } = await new ApiClient(url, keys.editor).post('/workflows', { workflow });
  const operator = new ApiClient(url, keys.operator);
  const run = await operator.post('/runs', { workflowId, wait: true });
  expect(run.status).toBe('COMPLETED');
  expect((await operator.request('POST', '/runs', { workflow })).status).toBe(403);
  expect((await operator.request('POST', `/runs/${run.id}/retry`, { workflow })).status).toBe(403);
});
