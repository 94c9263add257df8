import { flow, node } from '@weir/core/testing';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { ApiClient } from '../testing/api-client.ts';
import type { AuditEntry } from './audit.ts';
import { signInOwner, useLocalServer } from './testing/local-server.ts';
import type { Visitor } from './testing/sign-in.ts';

const setting = useLocalServer();
const workflow = flow({ ask: node('CONTROL_NOOP', { approval: 'Go?' }) });
let owner: Visitor;

beforeAll(async () => {
  owner = await signInOwner(setting);
});

async function script(name: string) {
  return new ApiClient(setting.url, (await owner.mutate('keys.create', { name, role: 'admin' })).key);
}

/** Oldest first, over all pages. */
async function entries(filter: object) {
  const all: AuditEntry[] = [];
  let cursor = null;
  do {
    const page: { entries: AuditEntry[]; nextCursor: null } = await owner.query('audit.list', { ...filter, cursor });
    all.push(...page.entries);
    cursor = page.nextCursor;
  } while (cursor);
  return all.reverse();
}

test('changes are recorded without secrets or content, a spell of autosaves as one, and refusals not at all', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const author = await script('author');
  const { id } = await author.post('/workflows', { workflow });
  for (let n = 0; n < 5; n++) await author.call('PUT', `/workflows/${id}/draft`, { workflow });
  await author.post('/validate', { workflow });
  await author.request('DELETE', '/workflows/none');
  const made = await author.post('/keys', { name: 'made', role: 'viewer' });

  expect((await entries({ actor: 'AUTHOR' })).map(({ action, details }) => [action, details])).toEqual([
    ['workflows.create', { id, name: 'Test', version: 1 }],
    ['workflows.saveDraft', { id, name: 'Test' }],
    ['keys.create', { id: made.id, name: 'made', role: 'viewer' }],
  ]);
  expect(await entries({ actor: 'a%r' })).toEqual([]);
});

test('starting, approving and canceling runs are shown, and no request waits for an entry', async () => {
  const runner = await script('runner');
  const record = vi.spyOn(setting.weir.accounts.audit, 'record');
  const approved = await runner.start(workflow);
  await runner.event(approved, 'NODE_WAITING');
  await runner.post(`/runs/${approved}/nodes/ask/approval`, { approve: true });
  const canceled = await runner.start(workflow);
  await runner.post(`/runs/${canceled}/cancel`);
  expect(record).not.toHaveBeenCalled();

  expect(await entries({ actor: 'runner' })).toMatchObject([
    { action: 'runs.start', actor: 'runner (API key)', details: { id: approved, name: 'Test' } },
    { action: 'runs.approve', details: { id: approved, node: 'ask', approve: true } },
    { action: 'runs.start', details: { id: canceled } },
    { action: 'runs.cancel', details: { id: canceled } },
  ]);
  expect(await entries({ actor: 'runner', runs: false })).toHaveLength(2);
});

test('pages run through entries and runs together, in order, with no gap or repeat', async () => {
  const busy = await script('busy');
  const expected = [];
  for (let n = 0; n < 230; n++) {
    if (n % 10 === 0) expected.push(await busy.start(workflow));
    setting.weir.accounts.audit.recordLater('busy (API key)', 'runs.cancel', { id: n });
    expected.push(n);
  }
  expect((await entries({ actor: 'busy' })).map(({ details }) => details.id)).toEqual(expected);
});
