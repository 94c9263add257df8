import { createInterface } from 'node:readline/promises';
import { causeOf, type NodeState, type RunState } from '@weir/core';
import type { Client } from './client.ts';
import type { StatusLine } from './status-line.ts';
import { asText, note, oneLine } from './terminal.ts';

const SHOWN_CHARACTERS = 4000;

/** Asks until it gets a yes or a no. Gives nothing where the input ends, or the signal withdraws the question. */
async function askYesOrNo(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  // The terminal stays in its usual mode, so that Ctrl-C is still a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const prompt = (): boolean => process.stderr.write(`${oneLine(question)} [y/n] `);
  prompt();
  for await (const line of lines) {
    if (/^(y|yes|n|no)$/i.test(line.trim())) {
      lines.close();
      return /^y/i.test(line.trim());
    }
    prompt();
  }
  process.stderr.write('\n');
  return undefined;
}

interface Setting {
  client: Client;
  id: string;
  run: RunState;
  status: StatusLine;
  /** The terminal's input has ended. */
  onNobody(): void;
}

/** Puts a run's questions to the person at the terminal, one at a time, while the rest of the run goes on. */
export class Approvals {
  canAsk = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  readonly #setting: Setting;
  #open: { state: NodeState; withdraw: AbortController; settled: Promise<void> } | undefined;
  readonly #answered = new Set<NodeState>();

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  /** The run has changed: it may have a new question, or someone else may have answered this one. */
  update(): void {
    const { run } = this.#setting;
    if (this.#open && this.#open.state.question === undefined) this.#open.withdraw.abort();
    if (this.#open || !this.canAsk || run.approvals === 0) return;
    const state = run.nodes.find((node) => node.question !== undefined && !this.#answered.has(node));
    if (!state) return;
    const withdraw = new AbortController();
    const settled = this.#ask(state, withdraw.signal).then(() => {
      this.#open = undefined;
      this.update();
    });
    this.#open = { state, withdraw, settled };
  }

  async stop(): Promise<void> {
    this.canAsk = false;
    this.#open?.withdraw.abort();
    await this.#open?.settled;
  }

  async #ask(state: NodeState, signal: AbortSignal): Promise<void> {
    const { client, id, status, onNobody } = this.#setting;
    const { question = '', node } = state;
    const resume = status.pause();
    try {
      const { value } = (await client.api.runs.node.query({ id, node: node.id })).inputs;
      if (signal.aborted) return;
      if (value !== undefined) note(`\n${excerpt(asText(value))}\n`);
      const approve = await askYesOrNo(`${node.id}: ${question}`, signal);
      if (approve !== undefined) await client.api.runs.approve.mutate({ id, node: node.id, approve });
      else if (!signal.aborted) this.canAsk = false;
      this.#answered.add(state);
    } catch (error) {
      note(causeOf(error));
      this.canAsk &&= state.question === undefined;
    } finally {
      resume();
      if (!this.canAsk) onNobody();
    }
  }
}

const excerpt = (text: string): string =>
  text.length > SHOWN_CHARACTERS
    ? `${text.slice(0, SHOWN_CHARACTERS)}\n… and ${text.length - SHOWN_CHARACTERS} more characters`
    : text;
