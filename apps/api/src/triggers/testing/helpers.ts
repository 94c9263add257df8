import { flow, node } from '@weir/core/testing';
import { vi } from 'vitest';
import type { ApiClient } from '../../testing/api-client.ts';

export const greeting = flow(
  { greet: node('TRANSFORM_TEMPLATE', { template: 'Hello {{ who }}' }) },
  { inputs: { who: 'text' }, wires: ['$inputs.who -> greet.who'], outputs: { text: 'greet.text' } },
);

export const approval = flow({ ask: node('CONTROL_NOOP', { approval: 'Go on?' }) });

export const publish = async (weir: ApiClient, workflow: unknown = greeting): Promise<string> =>
  (await weir.post('/workflows', { workflow })).id;

/** Publishes a workflow with one trigger, and gives the trigger. */
export const addTrigger = async (weir: ApiClient, settings: object, workflow: unknown = greeting) =>
  weir.post(`/workflows/${await publish(weir, workflow)}/triggers`, { settings });

/** Why a trigger with these settings is refused. */
export async function refusalOf(weir: ApiClient, settings: object) {
  const { status, body } = await weir.request('POST', `/workflows/${await publish(weir)}/triggers`, { settings });
  return `${status} ${body.message}`;
}

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 40_000, interval: 50 });
