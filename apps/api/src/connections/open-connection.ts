import type { ModelInfo, Provider } from '../providers/capabilities.ts';
import { type ConnectionTest, listModels, testConnection } from '../providers/check-connection.ts';
import { type Connection, secretsOf } from '../providers/connection.ts';
import { refusal } from '../providers/failures.ts';
import { openProvider } from '../providers/open-provider.ts';
import { type Redact, redactor } from '../providers/redact.ts';
import { Cached } from './cached.ts';
import type { SavedConnection } from './saved-connection.ts';
import { Slots } from './slots.ts';

const MODELS_FRESH_MS = 60_000;

interface Parts {
  config: Connection;
  saved?: SavedConnection;
  fault?: string;
  slots?: Slots;
}

/** A connection that calls can be made on. An edit makes a new one, which takes over the slots. */
export class OpenConnection {
  readonly name: string;
  readonly config: Connection;
  /** Missing for a connection of the config file. */
  readonly saved: SavedConnection | undefined;
  /** Why its key cannot be had, so that no call is made. */
  readonly fault: string | undefined;
  readonly slots: Slots;
  readonly secrets: string[];
  readonly redact: Redact;
  readonly #models = new Cached(MODELS_FRESH_MS, () => listModels(this.config));
  #provider: Promise<Provider> | undefined;

  constructor(name: string, { config, saved, fault, slots = new Slots(config) }: Parts) {
    this.name = name;
    this.config = config;
    this.saved = saved;
    this.fault = fault;
    this.slots = slots;
    this.secrets = secretsOf(config);
    this.redact = redactor(this.secrets);
  }

  provider(): Promise<Provider> {
    this.#provider ??= openProvider(this.config);
    return this.#provider;
  }

  /** Throws a Failure. */
  async models(): Promise<ModelInfo[]> {
    if (this.fault) throw refusal(this.fault);
    return this.#models.get();
  }

  async test(): Promise<ConnectionTest> {
    this.#models.forget();
    return this.fault ? { ok: false, code: 'MODEL_UNAVAILABLE', message: this.fault } : testConnection(this.config);
  }
}
