import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { flow, node } from '@weir/core/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { placeholderImage } from '../executors/placeholders/index.ts';
import { useWeir } from '../testing/use-weir.ts';
import { approval, eventually, greeting, publish } from '../triggers/testing/helpers.ts';
import { argumentName, toolName } from './tools.ts';

const setting = useWeir();

it('takes an API key', async () => {
  expect((await fetch(`${setting.weir.url}/mcp`, { method: 'POST' })).status).toBe(401);
});

it.each([
  ['Fastest caption!', 'fastest_caption'],
  ['Résumé → PDF', 'resume_pdf'],
  ['周报摘要', 'workflow'],
  ['3 votes', 'workflow_3_votes'],
  ['word '.repeat(40), 'word_word_word_word_word_word'],
])('names the tool for "%s"', (name, slug) => {
  expect(toolName('0194f2a1-7c3e-7b10-8a55-3fa85f64b2c1', name)).toBe(`${slug}_3fa85f64b2c1`);
});

describe.each([
  ['2025', 'legacy'],
  ['2026', { pin: '2026-07-28' }],
])("with the official client, in the protocol's revision of %s", (_, mode) => {
  async function connect() {
    const { url, key } = setting.weir;
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    const requestInit = { headers: { authorization: `Bearer ${key}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
    onTestFinished(() => client.close());
    return client;
  }

  /** The client lists the tools first, so that it checks each result against the tool's output schema. */
  async function toolFor(workflow) {
    const id = await publish(setting.weir, workflow);
    const client = await connect();
    const tool = (await client.listTools()).tools.find(({ name }) => name.endsWith(id.slice(-12)));
    const call = (args = {}, options = {}, by = client) => by.callTool({ name: tool.name, arguments: args }, options);
    return { id, client, tool, call };
  }

  /** Calls a tool that waits for a person, and resolves when it does. */
  async function callUntilWaiting({ id, call }, client) {
    const runs = async () => (await setting.weir.get(`/runs?workflowId=${id}`)).runs;
    const known = (await runs()).map((run) => run.id);
    const cancel = new AbortController();
    const messages = [];
    const result = call({}, { signal: cancel.signal, onprogress: ({ message }) => messages.push(message) }, client);
    result.catch(() => {});
    await eventually(() => expect(messages).toContain('ask: waiting for approval in Weir'));
    return { result, cancel, runId: (await runs()).find((run) => !known.includes(run.id)).id };
  }

  it('lists published workflows as typed tools, each under a name of its own', async () => {
    const inputs = {
      ...greeting.inputs,
      count: { type: 'number', default: 3, description: 'How many' },
      tags: { type: 'list<list<boolean>>' },
    };
    const gone = await publish(setting.weir, { ...greeting, name: 'Hidden' });
    await setting.weir.call('DELETE', `/workflows/${gone}`);
    await setting.weir.post('/workflows', { workflow: { ...greeting, name: 'Hidden' }, publish: false });
    await publish(setting.weir, { ...greeting, name: '问候' });
    const { client, tool } = await toolFor({ ...greeting, name: '问候', description: 'Greets.', inputs });

    expect(tool).toMatchObject({
      title: '问候',
      description: 'Runs the workflow "问候". Greets.',
      inputSchema: {
        required: ['who', 'tags'],
        properties: {
          who: { type: 'string' },
          count: { type: 'number', default: 3, description: 'How many' },
          tags: { type: 'array', items: { type: 'array', items: { type: 'boolean' } } },
        },
      },
      outputSchema: { properties: { text: { type: 'string' } } },
    });
    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
    expect(names.filter((name) => !/^[a-z]\w{0,63}$/.test(name) || name.startsWith('hidden'))).toEqual([]);
  });

  it('runs a tool with progress, also after its workflow is renamed', async () => {
    const { id, call } = await toolFor(greeting);
    await setting.weir.call('PUT', `/workflows/${id}/draft`, { workflow: { ...greeting, name: 'Renamed' } });
    await setting.weir.post(`/workflows/${id}/versions`);
    const reports = [];
    expect(await call({ who: 'Ada' }, { onprogress: (report) => reports.push(report) })).toMatchObject({
      structuredContent: { text: 'Hello Ada' },
      content: [{ type: 'text', text: '{"text":"Hello Ada"}' }],
    });
    expect(reports.at(-1)).toMatchObject({ progress: 1, total: 1, message: 'greet: completed' });
  });

  it('gives bad arguments and failed runs as tool errors', async () => {
    const errorWith = (cause) => ({ isError: true, content: [{ text: expect.stringMatching(cause) }] });
    const { client, call } = await toolFor(greeting);
    expect(await call({ who: 7 })).toMatchObject(errorWith(/"who" must be text/));
    await expect(client.callTool({ name: 'nothing' })).rejects.toThrow('There is no tool "nothing"');
    const failing = await toolFor(flow({ bad: node('TRANSFORM_SCRIPT', { code: 'throw new Error("No luck")' }) }));
    expect(await failing.call()).toMatchObject(errorWith(/failed at "bad".*No luck/));
  });

  it('takes files as bytes or by id, and gives them as resources', async () => {
    const sketch = {
      inputs: { 图片: 'list<image>' },
      wires: ['$inputs.图片 -> pass.value'],
      outputs: { 结果: 'pass.value' },
    };
    const { client, call } = await toolFor(flow({ pass: node('CONTROL_NOOP') }, sketch));
    const base64 = Buffer.from(placeholderImage().bytes).toString('base64');
    const callWith = (file) => call({ [argumentName('图片')]: [file] });

    const { content, structuredContent } = await callWith({ base64, name: 'cat.png' });
    expect(content.slice(1)).toMatchObject([
      { type: 'resource_link', name: 'cat.png', mimeType: 'image/png' },
      { type: 'image', data: base64 },
    ]);
    expect((await client.readResource({ uri: content[1].uri })).contents).toMatchObject([{ blob: base64 }]);
    expect((await callWith({ id: structuredContent.结果[0].id })).structuredContent).toEqual(structuredContent);
    expect((await callWith({ base64: 'not base64!' })).content[0].text).toContain('base64');
    await expect(client.readResource({ uri: 'weir://files/none' })).rejects.toThrow('There is no file');
  });

  it("cancels the call's run, and not that of another client with the same request id", async () => {
    const tool = await toolFor(approval);
    const mine = await callUntilWaiting(tool, await connect());
    const theirs = await callUntilWaiting(tool, await connect());
    mine.cancel.abort();
    expect((await setting.weir.ended(mine.runId)).status).toBe('CANCELED');
    await setting.weir.post(`/runs/${theirs.runId}/nodes/ask/approval`, { approve: true });
    expect((await theirs.result).isError).toBeFalsy();
  });

  it('keeps a run when the server stops, and serves the same client from the next process', async () => {
    const tool = await toolFor(approval);
    const other = await toolFor(greeting);
    const { runId, cancel } = await callUntilWaiting(tool, tool.client);
    await setting.weir.restart('SIGTERM');
    expect((await setting.weir.get(`/runs/${runId}`)).status).toBe('RUNNING');
    expect((await other.call({ who: 'Bo' })).structuredContent).toEqual({ text: 'Hello Bo' });
    if (mode !== 'legacy') return;
    // This process never saw the call.
    cancel.abort();
    expect((await setting.weir.ended(runId)).status).toBe('CANCELED');
  });
});
