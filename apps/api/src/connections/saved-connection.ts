import { z } from 'zod';
import { baseUrlOf } from '../providers/catalog.ts';
import { type HttpConnection, httpConnectionSchema } from '../providers/connection.ts';
import { PRESETS } from '../providers/presets.ts';
import { Refusal } from '../refusal.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Tables } from '../store/store.ts';

export type SavedConnection = Tables['connections']['$inferSelect'];

/** With neither `apiKey` nor `keyVariable`, a connection keeps the key that it has. An empty `apiKey` removes it. */
export const draftSchema = httpConnectionSchema.safeExtend({ keyVariable: z.string().max(100).optional() });
export type Draft = z.infer<typeof draftSchema>;

/** Where a key is sent, and in what form. A key is good for one destination only. */
export const destinationOf = ({ type, baseUrl }: Pick<Draft, 'type'> & { baseUrl?: string | null }): string =>
  `${type} ${baseUrlOf({ type, baseUrl: baseUrl ?? undefined })}`;

type KeyColumns = Pick<SavedConnection, 'sealedKey' | 'keyVariable'>;
const NO_KEY: KeyColumns = { sealedKey: null, keyVariable: null };

function keyFor(draft: Draft, before: SavedConnection | undefined, secrets: Secrets): KeyColumns {
  const { apiKey, keyVariable } = draft;
  const destination = destinationOf(draft);
  if (keyVariable !== undefined) {
    if (apiKey) throw new Refusal('BAD_REQUEST', 'Give either apiKey or keyVariable, not both.');
    const usual = PRESETS.some(
      (preset) => preset.keyVariables.includes(keyVariable) && destinationOf(preset) === destination,
    );
    if (usual) return { ...NO_KEY, keyVariable };
    throw new Refusal(
      'BAD_REQUEST',
      `A key from the environment goes only to its own service, and ${keyVariable} is not the usual key of this type and base URL. Enter the key instead.`,
    );
  }
  if (apiKey !== undefined) return { ...NO_KEY, sealedKey: apiKey ? secrets.seal(apiKey, destination) : null };
  if (!before?.sealedKey && !before?.keyVariable) return NO_KEY;
  if (destinationOf(before) === destination) return { sealedKey: before.sealedKey, keyVariable: before.keyVariable };
  throw new Refusal(
    'BAD_REQUEST',
    'The saved key is never sent to another base URL or type. Enter the key again, or remove it.',
  );
}

/** What is stored of a draft. `before` is the connection that it changes. */
export function toSaved(
  name: string,
  draft: Draft,
  before: SavedConnection | undefined,
  secrets: Secrets,
): SavedConnection {
  const { type, baseUrl = null, maxConcurrent, requestsPerMinute = null } = draft;
  return { name, type, baseUrl, ...keyFor(draft, before, secrets), maxConcurrent, requestsPerMinute };
}

/** The connection with its key in the clear, or with the reason why the key cannot be had. */
export function unseal(saved: SavedConnection, secrets: Secrets): { config: HttpConnection; fault?: string } {
  const { type, baseUrl, sealedKey, keyVariable, maxConcurrent, requestsPerMinute } = saved;
  const config = {
    type,
    baseUrl: baseUrl ?? undefined,
    maxConcurrent,
    requestsPerMinute: requestsPerMinute ?? undefined,
  };
  if (keyVariable) {
    const { data: apiKey } = httpConnectionSchema.shape.apiKey.safeParse(process.env[keyVariable]);
    if (apiKey) return { config: { ...config, apiKey } };
    return { config, fault: `${keyVariable} holds no key. Set it and restart Weir, or enter a key under Connections.` };
  }
  try {
    return { config: { ...config, apiKey: sealedKey ? secrets.open(sealedKey, destinationOf(saved)) : undefined } };
  } catch {
    return { config, fault: 'The saved key cannot be decrypted. Enter it again under Connections.' };
  }
}
