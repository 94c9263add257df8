import type { Workflow } from '@weir/core';
import { dequal } from 'dequal/lite';
import { createStore } from 'zustand/vanilla';
import { errorCode } from '../../api/errors.ts';

const PAUSE_MS = 600;
const RETRY_MS = 2000;

/** Edits that the server does not have yet. */
export interface Unsaved {
  workflow: Workflow;
  /** The server's revision that they were made on. */
  revision: number;
  /** An earlier state that was sent and never confirmed, which the server may hold after all. */
  sent?: Workflow;
}

export interface Draft {
  draft: Workflow;
  revision: number;
}

export interface AutosavePorts {
  save(workflow: Workflow, revision: number): Promise<{ revision: number }>;
  load(): Promise<Draft>;
  /** Keeps the edits in the browser or, given none, forgets them. Says whether that worked. */
  backUp(unsaved: Unsaved | undefined): boolean;
}

export interface SaveState {
  /** `retrying` clears by itself. `conflict` and `refused` need a person. */
  status: 'saved' | 'saving' | 'retrying' | 'conflict' | 'refused';
  error?: unknown;
  /** False where the browser could not keep the edits, so that closing the tab would lose them. */
  backedUp: boolean;
}

/** Equal once saved, where `undefined` leaves no trace. */
export const isSameFile = (ours: Workflow, theirs: Workflow): boolean =>
  dequal(JSON.parse(JSON.stringify(ours)), theirs);

/**
 * Keeps one workflow's draft on the server. Every edit is in the browser's storage before it is sent, and each save
 * names the revision that it builds on, so that a stale tab is refused and keeps its own work.
 */
export class Autosave {
  readonly state = createStore<SaveState>(() => ({ status: 'saved', backedUp: true }));
  readonly #ports: AutosavePorts;
  #revision: number;
  #unsaved: Workflow | undefined;
  #sent: Workflow | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #draining: Promise<void> | undefined;

  constructor(ports: AutosavePorts, revision: number, recovered?: Unsaved) {
    this.#ports = ports;
    this.#revision = recovered?.revision ?? revision;
    this.#sent = recovered && (recovered.sent ?? recovered.workflow);
    if (recovered) this.change(recovered.workflow);
  }

  get unsaved(): Workflow | undefined {
    return this.#unsaved;
  }

  get revision(): number {
    return this.#revision;
  }

  change(workflow: Workflow): void {
    this.#unsaved = workflow;
    this.#backUp();
    const { status } = this.state.getState();
    if (status === 'conflict' || status === 'retrying') return;
    if (status === 'saved') this.state.setState({ status: 'saving' });
    this.#schedule(PAUSE_MS);
  }

  /** Saves now. Rejects where the server does not end up with every edit. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#draining ??= this.#drain().finally(() => {
      this.#draining = undefined;
    });
    return this.#draining;
  }

  /** Gives up the unsaved edits, and goes on from the server's revision. */
  reset(revision: number): void {
    clearTimeout(this.#timer);
    [this.#revision, this.#unsaved, this.#sent] = [revision, undefined, undefined];
    this.#backUp();
    this.state.setState({ status: 'saved', error: undefined });
  }

  #schedule(delayMs: number): void {
    clearTimeout(this.#timer);
    // A failure is told through `state`.
    this.#timer = setTimeout(() => this.flush().catch(() => {}), delayMs);
  }

  #backUp(): void {
    const [workflow, revision] = [this.#unsaved, this.#revision];
    const sent = this.#sent === workflow ? undefined : this.#sent;
    const backedUp = this.#ports.backUp(workflow && { workflow, revision, sent });
    if (backedUp !== this.state.getState().backedUp) this.state.setState({ backedUp });
  }

  async #drain(): Promise<void> {
    try {
      while (this.#unsaved) {
        // The same state is sent until it is confirmed, so only one can ever be in doubt.
        const sending = this.#sent ?? this.#unsaved;
        this.#sent = sending;
        this.#backUp();
        this.#revision = await this.#save(sending);
        if (this.#unsaved === sending) this.#unsaved = undefined;
        this.#sent = undefined;
      }
      this.reset(this.#revision);
    } catch (error) {
      const code = errorCode(error);
      const mayPass = code === undefined || code === 'INTERNAL_SERVER_ERROR' || code === 'SERVICE_UNAVAILABLE';
      if (mayPass) this.#schedule(RETRY_MS);
      else this.#sent = undefined;
      this.state.setState({ status: mayPass ? 'retrying' : code === 'CONFLICT' ? 'conflict' : 'refused', error });
      throw error;
    }
  }

  async #save(workflow: Workflow): Promise<number> {
    try {
      return (await this.#ports.save(workflow, this.#revision)).revision;
    } catch (error) {
      if (errorCode(error) !== 'CONFLICT') throw error;
      // The newer revision may be this very save, whose reply was lost.
      const { draft, revision } = await this.#ports.load();
      if (isSameFile(workflow, draft)) return revision;
      throw error;
    }
  }
}
