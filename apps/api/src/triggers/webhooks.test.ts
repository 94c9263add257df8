import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flow } from '@weir/core/testing';
import { Webhook } from 'standardwebhooks';
import { expect, it } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { addTrigger, greeting, refusalOf } from './testing/helpers.ts';

const setting = useWeir();
const ADA = '{"who":"Ada"}';

const signed = (secret, body, id = crypto.randomUUID(), at = new Date()) => ({
  'webhook-id': id,
  'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
  'webhook-signature': new Webhook(secret).sign(id, at, body),
});
const bearer = (secret) => ({ authorization: `Bearer ${secret}` });
const addWebhook = (settings = {}, workflow = greeting) =>
  addTrigger(setting.weir, { type: 'webhook', ...settings }, workflow);

async function call(hook, body, headers = bearer(hook.secret)) {
  const reply = await fetch(setting.weir.url + hook.path, { method: 'POST', body, headers });
  return { ...(await reply.json()), httpStatus: reply.status };
}

it('starts the latest published version for a signed call, and not the draft', async () => {
  const { weir } = setting;
  const hook = await addWebhook();
  const saying = (template) => ({ ...greeting, nodes: [{ ...greeting.nodes[0], config: { template } }] });
  await weir.call('PUT', `/workflows/${hook.workflowId}/draft`, { workflow: saying('Hi {{ who }}') });
  await weir.post(`/workflows/${hook.workflowId}/versions`);
  await weir.call('PUT', `/workflows/${hook.workflowId}/draft`, { workflow: saying('Draft {{ who }}') });

  const body = '\uFEFF{ "who": "世界" }\r\n';
  const { httpStatus, id } = await call(hook, body, {
    ...signed(hook.secret, body),
    'content-type': 'application/json',
  });
  expect(httpStatus).toBe(202);
  expect(await weir.ended(id)).toMatchObject({ version: 2, outputs: { text: 'Hi 世界' } });
  expect((await weir.get(`/triggers/${hook.id}`)).lastOutcome).toMatchObject({ runId: id, status: 'COMPLETED' });
});

it('starts one run for a repeated delivery id, also when the calls race', async () => {
  const [hook, other] = [await addWebhook(), await addWebhook()];
  const replies = await Promise.all([1, 2, 3, 4].map(() => call(hook, ADA, signed(hook.secret, ADA, 'msg_1'))));
  expect(replies.map(({ id }) => id)).toEqual(Array(4).fill(expect.any(String)));
  expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
  expect((await call(hook, ADA, { ...bearer(hook.secret), 'idempotency-key': 'msg_1' })).id).toBe(replies[0].id);
  expect((await call(hook, '{"who":"Bo"}', signed(hook.secret, '{"who":"Bo"}', 'msg_1'))).httpStatus).toBe(409);
  expect(await call(other, ADA, signed(other.secret, ADA, 'msg_1'))).toMatchObject({ httpStatus: 202 });
});

it('gives the whole body to one input, and can reply with the outputs', async () => {
  const asText = await addWebhook({ bodyInput: 'who', wait: true });
  expect(await call(asText, 'a=1&b=2')).toMatchObject({ httpStatus: 200, outputs: { text: 'Hello a=1&b=2' } });
  const echo = flow({}, { inputs: { event: 'json' }, outputs: { event: '$inputs.event' } });
  const asJson = await addWebhook(
    { bodyInput: 'event', wait: true },
    { ...echo, nodes: [{ id: 'n', kind: 'CONTROL_NOOP' }] },
  );
  expect((await call(asJson, '[{"a":1}]')).outputs).toEqual({ event: [{ a: 1 }] });
  expect(await refusalOf(setting.weir, { type: 'webhook', bodyInput: 'nope' })).toMatch(/^400 .*no input "nope"/);
});

it('names the cause of each refusal', async () => {
  const hook = await addWebhook();
  const good = bearer(hook.secret);
  for (const [body, headers, httpStatus, cause] of [
    [ADA, {}, 401, 'Sign the request'],
    [ADA, bearer(setting.weir.key), 401, "not this webhook's current secret"],
    [ADA, signed(hook.secret, '{}'), 401, 'signature does not match'],
    [ADA, { 'webhook-signature': 'v1,abc' }, 401, 'needs the headers'],
    [ADA, signed(hook.secret, ADA, 'a', new Date(Date.now() - 600_000)), 401, 'over 5 minutes old'],
    [ADA, { ...signed(hook.secret, ADA), 'webhook-timestamp': String(Date.now()) }, 401, 'Send seconds'],
    [ADA, { ...signed(hook.secret, ADA), 'webhook-timestamp': 'now' }, 401, 'number of seconds'],
    [`"${'x'.repeat(1024 * 1024)}"`, good, 413, '1 MB'],
    ['{"who":', good, 400, 'not valid JSON'],
    ['[1]', good, 400, 'JSON object'],
    [Buffer.from(`\uFEFF${ADA}`, 'utf16le'), good, 400, 'not UTF-8'],
    [undefined, good, 400, '"who" (text) is required'],
    ['{"who":7}', good, 400, '"who" must be text'],
  ]) {
    expect(await call(hook, body, headers)).toMatchObject({ httpStatus, message: expect.stringContaining(cause) });
  }
  expect((await setting.weir.get(`/triggers/${hook.id}`)).lastOutcome.error).toContain('must be text');
});

it('shows a secret once, stores it sealed, and rotates it', async () => {
  const { weir } = setting;
  const hook = await addWebhook();
  const key = hook.secret.slice('whsec_'.length);
  expect(JSON.stringify(await weir.get(`/workflows/${hook.workflowId}/triggers`))).not.toContain(key);
  const files = (await readdir(weir.dataDir, { withFileTypes: true })).filter((entry) => entry.isFile());
  for (const { name } of files) expect((await readFile(join(weir.dataDir, name))).includes(key)).toBe(false);

  const { secret } = await weir.post(`/triggers/${hook.id}/secret`);
  expect((await call(hook, ADA)).httpStatus).toBe(401);
  expect((await call({ ...hook, secret }, ADA)).httpStatus).toBe(202);
  expect((await fetch(`${weir.url}/api/v1/workflows`, { headers: bearer(secret) })).status).toBe(401);
});

it('stops while it is off or its workflow is deleted, and for good when it is removed', async () => {
  const { weir } = setting;
  const hook = await addWebhook();
  for (const [method, path, body, httpStatus] of [
    ['PUT', `/triggers/${hook.id}`, { enabled: false }, 403],
    ['PUT', `/triggers/${hook.id}`, { enabled: true }, 202],
    ['DELETE', `/workflows/${hook.workflowId}`, undefined, 404],
    ['POST', `/workflows/${hook.workflowId}/restore`, {}, 202],
    ['DELETE', `/triggers/${hook.id}`, undefined, 404],
  ]) {
    await weir.call(method, path, body);
    expect((await call(hook, ADA)).httpStatus).toBe(httpStatus);
  }
});

it('is refused for a workflow that has only a draft', async () => {
  const { id } = await setting.weir.post('/workflows', { workflow: greeting, publish: false });
  const { body } = await setting.weir.request('POST', `/workflows/${id}/triggers`, { settings: { type: 'webhook' } });
  expect(body.message).toContain('Publish it first');
});
