import type { Provider } from '../providers/capabilities.ts';
import { type Connection, secretsOf } from '../providers/connection.ts';
import { openProvider } from '../providers/open-provider.ts';
import { type Redact, redactor } from '../providers/redact.ts';
import { Slots } from './slots.ts';

/** A connection that calls can be made on. */
export class OpenConnection {
  readonly name: string;
  readonly config: Connection;
  readonly slots: Slots;
  readonly secrets: string[];
  readonly redact: Redact;
  #provider: Promise<Provider> | undefined;

  constructor(name: string, config: Connection, slots = new Slots(config)) {
    this.name = name;
    this.config = config;
    this.slots = slots;
    this.secrets = secretsOf(config);
    this.redact = redactor(this.secrets);
  }

  provider(): Promise<Provider> {
    this.#provider ??= openProvider(this.config);
    return this.#provider;
  }
}
