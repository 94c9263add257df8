import type { RunEvent, StoredRef, Values } from '@weir/core';
import { sha256 } from '../sha256.ts';

/** Longer JSON is stored beside the log, so that following a run never means receiving its bulk. */
const MAX_INLINE_CHARACTERS = 32_768;

/** Takes the large outputs out of one run's events. */
export class LargeValues {
  /** JSON by hash, until it is on disk. */
  readonly unwritten = new Map<string, string>();
  /** A value that is handed on unchanged is neither serialised nor hashed again. */
  #latest: { value: unknown; ref: StoredRef } | undefined;

  /** Gives the event as it is logged. */
  setAside(event: RunEvent): RunEvent {
    if (event.type !== 'NODE_COMPLETED' || !event.outputs) return event;
    const outputs: Values = {};
    let stored: Record<string, StoredRef> | undefined;
    for (const [port, value] of Object.entries(event.outputs)) {
      const ref = this.#refIfLarge(value);
      if (ref) stored = { ...stored, [port]: ref };
      else outputs[port] = value;
    }
    return stored ? { ...event, outputs, stored } : event;
  }

  #refIfLarge(value: unknown): StoredRef | undefined {
    if (this.#latest && this.#latest.value === value) return this.#latest.ref;
    const json = JSON.stringify(value);
    if (json.length <= MAX_INLINE_CHARACTERS) return undefined;
    const ref = { sha256: sha256(json), bytes: Buffer.byteLength(json) };
    this.unwritten.set(ref.sha256, json);
    this.#latest = { value, ref };
    return ref;
  }
}

/** The reverse of `setAside`. */
export async function putBack(event: RunEvent, load: (sha256: string) => Promise<unknown>): Promise<RunEvent> {
  if (event.type !== 'NODE_COMPLETED' || !event.stored) return event;
  const outputs = { ...event.outputs };
  for (const [port, ref] of Object.entries(event.stored)) outputs[port] = await load(ref.sha256);
  return { ...event, outputs, stored: undefined };
}
