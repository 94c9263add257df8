import type { Config, DefaultModels } from '../config.ts';
import { OpenConnection } from './open-connection.ts';

export class Connections {
  readonly #configured: Map<string, OpenConnection>;
  readonly #defaults: DefaultModels;

  constructor({ connections, defaults }: Config) {
    this.#configured = new Map(
      Object.entries(connections).map(([name, config]) => [name, new OpenConnection(name, config)]),
    );
    this.#defaults = defaults;
  }

  async find(name: string): Promise<OpenConnection | undefined> {
    return this.#configured.get(name);
  }

  async defaults(): Promise<DefaultModels> {
    return this.#defaults;
  }
}
