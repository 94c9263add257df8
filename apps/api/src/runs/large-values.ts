import type { RunEvent, StoredRef, Values } from '@weir/core';
import { sha256 } from '../sha256.ts';

/** Longer JSON is stored beside the log, so that following a run never means receiving its bulk. */
const MAX_INLINE_CHARACTERS = 32_768;

/** Gives the event as it is logged, and puts its large outputs into `values`, by hash. */
export function setAside(event: RunEvent, values: Map<string, string>): RunEvent {
  if (event.type !== 'NODE_COMPLETED' || !event.outputs) return event;
  const outputs: Values = {};
  let stored: Record<string, StoredRef> | undefined;
  for (const [port, value] of Object.entries(event.outputs)) {
    const json = JSON.stringify(value);
    if (json.length <= MAX_INLINE_CHARACTERS) {
      outputs[port] = value;
    } else {
      const ref = { sha256: sha256(json), bytes: Buffer.byteLength(json) };
      values.set(ref.sha256, json);
      stored = { ...stored, [port]: ref };
    }
  }
  return stored ? { ...event, outputs, stored } : event;
}

/** The reverse of `setAside`. */
export async function putBack(event: RunEvent, load: (sha256: string) => Promise<unknown>): Promise<RunEvent> {
  if (event.type !== 'NODE_COMPLETED' || !event.stored) return event;
  const outputs = { ...event.outputs };
  for (const [port, ref] of Object.entries(event.stored)) outputs[port] = await load(ref.sha256);
  return { ...event, outputs, stored: undefined };
}
