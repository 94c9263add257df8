import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { flow, node } from '@weir/core/testing';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { createServer } from '../http/server.ts';
import { useWeir } from '../testing/use-weir.ts';
import { openTestWeir } from '../triggers/testing/open-test-weir.ts';

/** The browser's own routes, the editor's files, and MCP, which describes itself. */
const UNDESCRIBED = /^\/(trpc|api\/auth|mcp|\*|$)/;

describe('the OpenAPI document', () => {
  const setting = useWeir();
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  let document;
  let operations: string[];

  beforeAll(async () => {
    document = await (await fetch(`${setting.weir.url}/api/openapi.json`)).json();
    ajv.addSchema(document, 'weir');
    operations = Object.entries(document.paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
    );
  });

  function expectFit(value: unknown, ...keys: (string | number)[]) {
    const pointer = keys.map((key) => encodeURIComponent(String(key).replaceAll('/', '~1'))).join('/');
    const $ref = `weir#/paths/${pointer}/content/application~1json/schema`;
    expect(ajv.validate({ $ref }, value) || ajv.errorsText(), keys.join(' ')).toBe(true);
  }

  /** Makes a real call, and holds its body and its reply to the document. */
  async function call(operation: string, params = {}, body?: unknown, key = setting.weir.key) {
    const [method = '', path = ''] = operation.split(' ');
    const isJson = typeof body === 'object';
    const reply = await fetch(setting.weir.url + path.replace(/\{(\w+)\}/g, (_, name) => params[name] ?? '1'), {
      method,
      headers: { authorization: `Bearer ${key}`, ...(isJson && { 'content-type': 'application/json' }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    const at = [path, method.toLowerCase()];
    const { responses, requestBody } = document.paths[path][method.toLowerCase()];
    if (reply.ok && isJson && requestBody) expectFit(body, ...at, 'requestBody');
    const status = reply.ok ? reply.status : 'default';
    const types = Object.keys(responses[status].content);
    const type = reply.headers.get('content-type')?.split(';')[0];
    if (!types.includes('*/*')) expect(types, operation).toContain(type);
    const answer = type === 'application/json' ? await reply.json() : await reply.text();
    if (type === 'application/json') expectFit(answer, ...at, 'responses', status);
    return { status: reply.status, answer };
  }

  async function succeed(...args: Parameters<typeof call>) {
    const { status, answer } = await call(...args);
    expect(status < 300 || answer, args[0]).toBe(true);
    return answer;
  }

  it('has exactly the routes that the server has', async () => {
    const served: string[] = [];
    const listRoutes = ({ fastify }) =>
      fastify.addHook('onRoute', ({ method, url }) => {
        if (method !== 'HEAD' && !UNDESCRIBED.test(url)) served.push(`${method} ${url.replace(/:(\w+)/g, '{$1}')}`);
      });
    subscribe('fastify.initialization', listRoutes);
    const server = await createServer(await openTestWeir());
    unsubscribe('fastify.initialization', listRoutes);
    await server.close();
    expect(operations.toSorted()).toEqual(served.sort());
  });

  it("fits the replies of a workflow's whole life", async () => {
    const model = setting.provider.model({ status: 400 }, { text: 'Hello' }).ref;
    const workflow = flow(
      { ask: node('AI_GENERATE', { model, prompt: 'Hi' }), gate: node('CONTROL_NOOP', { approval: 'Good?' }) },
      { wires: ['ask.text -> gate.value'], outputs: { reply: 'gate.value' } },
    );
    expect((await succeed('POST /api/v1/validate', {}, { workflow: { ...workflow, edges: 1 } })).problems).not.toEqual(
      [],
    );
    const saved = await succeed('POST /api/v1/workflows', {}, { workflow });
    await succeed('PUT /api/v1/workflows/{id}/draft', saved, { workflow });
    await succeed('POST /api/v1/workflows/{id}/versions', saved, { note: 'Again' });
    const failed = await succeed('POST /api/v1/runs', {}, { workflowId: saved.id, wait: true });
    const run = await succeed('POST /api/v1/runs/{id}/retry', failed, {});
    await setting.weir.event(run.id, 'NODE_WAITING');
    await succeed('POST /api/v1/runs/{id}/nodes/{node}/approval', { ...run, node: 'gate' }, { approve: true });
    await succeed('POST /api/v1/runs/{id}/cancel', run, {});
    const [job] = (await succeed('GET /api/v1/runs/{id}/jobs', run)).jobs;
    const file = await succeed('POST /api/v1/artifacts', {}, 'Some text');

    const ids = { workflows: saved.id, runs: run.id, jobs: job.id, artifacts: file.id };
    for (const operation of operations.filter((name) => name.startsWith('GET'))) {
      const id = ids[operation.split('/')[3]];
      const exists = !operation.includes('{') || (id && !operation.includes('{sha256}'));
      await (exists ? succeed : call)(operation, { id, node: 'ask' });
    }
    await succeed('DELETE /api/v1/workflows/{id}', saved);
    await succeed('POST /api/v1/workflows/{id}/restore', saved);
    expect((await call('POST /api/v1/runs', {}, { workflow: {} })).answer.problems).toHaveLength(1);
  });

  it('says truly which operations take a key', async () => {
    for (const operation of operations) {
      const [method = '', path = ''] = operation.split(' ');
      const isOpen = document.paths[path][method.toLowerCase()].security?.length === 0;
      expect((await call(operation, {}, undefined, 'wrong')).status === 401, operation).toBe(!isOpen);
      expect(isOpen && path.startsWith('/api/v1'), operation).toBe(false);
    }
  });
});
