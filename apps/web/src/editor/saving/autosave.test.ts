import { TRPCClientError } from '@trpc/client';
import type { Workflow } from '@weir/core';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Autosave, type Unsaved } from './autosave.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const named = (name: string): Workflow => ({ format: 1, name, nodes: [] });
const refusal = (code: string) => TRPCClientError.from({ error: { code: -32000, message: code, data: { code } } });
const unreachable = () => new TRPCClientError('Failed to fetch');

/** A server behind a network that can lose a request or its reply, and one tab's storage. */
function world() {
  const state = { draft: named('start'), revision: 1, network: 'up', backup: undefined as Unsaved | undefined };
  const open = () =>
    new Autosave(
      {
        load: async () => state,
        async save(workflow, revision) {
          if (state.network === 'down') throw unreachable();
          if (revision !== state.revision) throw refusal('CONFLICT');
          Object.assign(state, { draft: workflow, revision: revision + 1 });
          if (state.network === 'loses replies') throw unreachable();
          return { revision: state.revision };
        },
        backUp(unsaved) {
          state.backup = unsaved && JSON.parse(JSON.stringify(unsaved));
          return true;
        },
      },
      state.revision,
      state.backup,
    );
  return { state, open };
}

it('loses no edit and sees no conflict with itself, whatever fails and whenever the tab is reloaded', async () => {
  const steps = fc.array(fc.constantFrom('edit', 'edit', 'wait', 'reload', 'up', 'down', 'loses replies'), {
    maxLength: 30,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      const { state, open } = world();
      let autosave = open();
      let last = 'start';
      for (const [index, step] of [...script, 'up', 'wait'].entries()) {
        if (step === 'edit') {
          last = `edit ${index}`;
          autosave.change(named(last));
        } else if (step === 'reload') {
          vi.clearAllTimers();
          autosave = open();
        } else if (step === 'wait') await vi.advanceTimersByTimeAsync(2500);
        else state.network = step;
      }
      expect([state.draft.name, autosave.state.getState().status, state.backup]).toEqual([last, 'saved', undefined]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('never overwrites newer work, and keeps its own through a reload', async () => {
  const { state, open } = world();
  const stale = open();
  Object.assign(state, { draft: named('theirs'), revision: 2 });
  stale.change(named('mine'));
  await expect(stale.flush()).rejects.toThrow('CONFLICT');
  stale.change(named('mine, more'));

  const reloaded = open();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(reloaded.state.getState().status).toBe('conflict');
  expect([state.draft.name, reloaded.unsaved?.name]).toEqual(['theirs', 'mine, more']);
});
