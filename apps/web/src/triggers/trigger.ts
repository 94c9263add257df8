import { type Outputs, queryClient, trpc } from '../api/client.ts';

export type Trigger = Outputs['triggers']['get'];
export type Settings = Trigger['settings'];
export type TriggerType = Settings['type'];
export type SettingsOf<Type extends TriggerType> = Extract<Settings, { type: Type }>;

/** Ticks, calls and deliveries happen while the dialog is open. */
export const REFRESH_MS = 2000;

export const refreshTriggers = (): Promise<void> => queryClient.invalidateQueries(trpc.triggers.pathFilter());

export const addressOf = ({ path, publicUrl }: Trigger): string => publicUrl ?? location.origin + path;

export function newSettings(type: TriggerType): Settings {
  if (type === 'webhook') return { type, wait: false };
  if (type === 'callback') return { type, url: '' };
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return { type, cron: '0 9 * * *', timeZone, inputs: {}, catchUp: true };
}
