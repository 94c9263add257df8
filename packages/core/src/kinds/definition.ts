import type * as z from 'zod';
import type { Messages } from '../messages/en.ts';
import type { PortType } from '../port-type.ts';

export const CAPABILITIES = ['text', 'embed', 'image', 'speech', 'transcript', 'video', 'voices'] as const;

/** A kind of work that a connection can do, and that the server can have a default model for. */
export type Capability = (typeof CAPABILITIES)[number];

export type Family = 'ai' | 'transform' | 'control';

export interface InputPort {
  name: string;
  /** `any` takes every type. */
  type: PortType | 'any';
  /** A second type that the port takes. */
  orType?: PortType;
  optional?: boolean;
}

export interface OutputPort {
  name: string;
  /** `any` while the type depends on a wire that is not there yet. */
  type: PortType | 'any';
}

/** What a setting holds. It picks the control in the inspector, and the syntax check in validation. */
export type FieldEditor =
  | 'line'
  | 'number'
  | 'select'
  | 'model'
  | 'port-type'
  | 'template'
  | 'script'
  | 'jsonpath'
  | 'regex'
  | 'json-schema'
  | 'checks'
  | 'distinct'
  | 'cases'
  | 'port-names'
  | 'typed-inputs';

export interface Field<Config> {
  editor: FieldEditor;
  label: string;
  help: string;
  /** May not be left empty. */
  required?: boolean;
  advanced?: boolean;
  /** Where this is false the setting is hidden and has no effect. */
  applies?(config: Config): boolean;
}

export interface ConfigFault {
  field: string;
  message: string;
}

export interface KindDefinition<Config = Record<string, unknown>> {
  family: Family;
  label: string;
  help: string;
  /** Further words that find the kind in a search. */
  keywords: string[];
  capability?: Capability;
  /** Parses `{}`: whatever must be filled in is `required` in `fields`, so that a new node already has its ports. */
  config: z.ZodType<Config>;
  fields: { [Name in keyof Config]-?: Field<Config> };
  /** What a node fresh from the palette holds. */
  starter?: Partial<Config>;
  /** The inputs beside `after` and those that its templates' variables make. */
  inputs?(config: Config): InputPort[];
  /** `wiredType` is the type that arrives at an input, or nothing where it is unwired. */
  outputs(config: Config, wiredType: (input: string) => PortType | 'any' | undefined): OutputPort[];
  /** Rules that span several settings. */
  faults?(config: Config, messages: Messages): ConfigFault[];
}

/** Infers a definition's config type from its schema alone. */
export function defineKind<Config>(
  definition: { config: z.ZodType<Config> } & NoInfer<Omit<KindDefinition<Config>, 'config'>>,
): KindDefinition<Config> {
  return definition;
}
