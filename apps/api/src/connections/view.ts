import { CAPABILITIES, type Capability } from '@weir/core';
import { z } from 'zod';
import { baseUrlOf, CATALOG, capabilitiesOf } from '../providers/catalog.ts';
import { HTTP_CONNECTION_TYPES } from '../providers/connection.ts';
import { PRESETS, presetsWithKeys } from '../providers/presets.ts';
import type { OpenConnection } from './open-connection.ts';

const capabilitiesSchema = z.array(z.enum(CAPABILITIES));
const namesOf = (modes: Partial<Record<Capability, unknown>>): Capability[] =>
  CAPABILITIES.filter((name) => modes[name]);

/** All that choosing a model needs. */
export const choiceSchema = z.object({ name: z.string(), capabilities: capabilitiesSchema });

export const choiceOf = ({ name, config }: OpenConnection): z.infer<typeof choiceSchema> => ({
  name,
  capabilities: namesOf(capabilitiesOf(config)),
});

export const connectionViewSchema = choiceSchema.extend({
  type: z.enum([...HTTP_CONNECTION_TYPES, 'command']),
  readOnly: z.boolean().meta({ description: 'It comes from the config file.' }),
  address: z.string().meta({ description: 'The base URL, or the program that a command runs.' }),
  hasKey: z.boolean(),
  keyVariable: z.string().optional(),
  fault: z.string().optional().meta({ description: 'Why its key cannot be had.' }),
  maxConcurrent: z.number(),
  requestsPerMinute: z.number().optional(),
  calls: z.object({ running: z.number(), waiting: z.number() }).meta({ description: 'In the process that answers.' }),
});

/** Built field by field, so that no key, and none of a command's arguments or variables, can slip in. */
export function viewOf(connection: OpenConnection): z.infer<typeof connectionViewSchema> {
  const { config, saved, fault, slots } = connection;
  return {
    ...choiceOf(connection),
    type: config.type,
    readOnly: !saved,
    address: config.type === 'command' ? (config.command[0] ?? '') : baseUrlOf(config),
    hasKey: config.type !== 'command' && Boolean(config.apiKey || fault),
    keyVariable: saved?.keyVariable ?? undefined,
    fault,
    maxConcurrent: config.maxConcurrent,
    requestsPerMinute: config.requestsPerMinute,
    calls: slots.calls,
  };
}

export const presetViewSchema = z.object({
  id: z.string(),
  label: z.string(),
  type: z.enum(HTTP_CONNECTION_TYPES),
  baseUrl: z.string(),
  local: z.boolean(),
  capabilities: capabilitiesSchema,
  keyVariable: z.string().optional().meta({ description: "The variable in which the service's key was found." }),
});

export function presetViews(): z.infer<typeof presetViewSchema>[] {
  const found = presetsWithKeys(process.env);
  return PRESETS.map((preset) => ({
    ...preset,
    baseUrl: baseUrlOf(preset),
    capabilities: namesOf(CATALOG[preset.type].capabilities),
    keyVariable: found.find((entry) => entry.preset === preset)?.variable,
  }));
}

export const modelsSchema = z.array(
  z.object({ id: z.string(), label: z.string().optional(), capabilities: capabilitiesSchema.optional() }),
);

export const testSchema = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), models: modelsSchema }),
  z.object({ ok: z.literal(false), code: z.string(), message: z.string() }),
]);
