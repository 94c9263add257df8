import type { Capability } from './capabilities.ts';
import type { Connection, HttpConnection, HttpConnectionType } from './connection.ts';

/** `inline` answers in the call itself; `task` is submitted and polled. */
export type Mode = 'inline' | 'task';

interface ConnectionTypeInfo {
  label: string;
  defaultBaseUrl?: string;
  capabilities: Partial<Record<Capability, Mode>>;
}

/** What each type can do, known without loading its adapter. */
export const CATALOG: Record<HttpConnectionType, ConnectionTypeInfo> = {
  'openai-compatible': {
    label: 'OpenAI-compatible server',
    capabilities: { text: 'inline', embed: 'inline', image: 'inline', speech: 'inline', transcript: 'inline' },
  },
  openai: {
    label: 'OpenAI',
    defaultBaseUrl: 'https://api.openai.com/v1',
    capabilities: { text: 'inline', embed: 'inline', image: 'inline', transcript: 'inline' },
  },
  anthropic: {
    label: 'Anthropic',
    defaultBaseUrl: 'https://api.anthropic.com/v1',
    capabilities: { text: 'inline' },
  },
  google: {
    label: 'Google Gemini',
    defaultBaseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    capabilities: { text: 'inline', embed: 'inline', image: 'inline', video: 'task' },
  },
  dashscope: {
    label: 'DashScope',
    defaultBaseUrl: 'https://dashscope-intl.aliyuncs.com',
    capabilities: { text: 'inline', embed: 'inline', speech: 'inline', video: 'task', voices: 'inline' },
  },
  elevenlabs: {
    label: 'ElevenLabs',
    defaultBaseUrl: 'https://api.elevenlabs.io/v1',
    capabilities: { speech: 'inline', transcript: 'inline', voices: 'inline' },
  },
  replicate: {
    label: 'Replicate',
    defaultBaseUrl: 'https://api.replicate.com/v1',
    capabilities: { image: 'task', video: 'task' },
  },
  fal: {
    label: 'fal',
    defaultBaseUrl: 'https://queue.fal.run',
    capabilities: { image: 'task', video: 'task' },
  },
};

export function capabilitiesOf(connection: Connection): Partial<Record<Capability, Mode>> {
  return connection.type === 'command' ? { [connection.capability]: 'inline' } : CATALOG[connection.type].capabilities;
}

/** How the connection does this kind of work, or undefined if it cannot. */
export const modeOf = (connection: Connection, capability: Capability): Mode | undefined =>
  capabilitiesOf(connection)[capability];

/** Where the connection's requests and its key go, with no slash at the end. */
export const baseUrlOf = ({ type, baseUrl }: Pick<HttpConnection, 'type' | 'baseUrl'>): string =>
  (baseUrl ?? CATALOG[type].defaultBaseUrl ?? '').replace(/\/+$/, '');
