import {
  type Budget,
  createRun,
  findNode,
  findUnit,
  hasEnded,
  isNestedTooDeep,
  parseUnitRef,
  type RunState,
  type Values,
} from '@weir/core';
import { stringify as canonicalJson } from 'safe-stable-stringify';
import { notFound, Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { sha256 } from '../sha256.ts';
import type { Dispatch } from './dispatch.ts';
import { chooseUpTo, chooseWorkflow, declaredIn, prepareRun, type WorkflowChoice } from './intake.ts';
import type { Run, RunRecord } from './record.ts';
import { type RunView, runView } from './view.ts';

interface RunOptions {
  inputs?: Values;
  budget?: Budget;
  /** Runs only this node and what it needs. */
  upTo?: string;
  /** Replies when the run has ended. */
  wait?: boolean;
}

export interface StartRequest extends WorkflowChoice, RunOptions {
  dryRun?: boolean;
  idempotencyKey?: string;
}

export interface RetryRequest extends RunOptions {
  workflow?: unknown;
  from?: string[];
}

/** All that can be asked of runs, through whichever interface. */
export class Runs {
  readonly #services: Services;
  readonly #dispatch: Dispatch;

  constructor(services: Services, dispatch: Dispatch) {
    this.#services = services;
    this.#dispatch = dispatch;
  }

  async start({ idempotencyKey, wait, ...request }: StartRequest, by: string): Promise<RunView> {
    if (idempotencyKey === undefined) return this.#launch(await this.#prepare(request, by), wait);

    // A body that is too deep to hash is refused below, so it never matches a stored one.
    const body = { ...request, inputs: request.inputs ?? {}, dryRun: request.dryRun ?? false };
    const tooDeep = [request.workflow, ...Object.values(body.inputs)].some(isNestedTooDeep);
    const keys = { idempotencyKey: sha256(idempotencyKey), requestSha256: tooDeep ? '' : sha256(canonicalJson(body)) };
    const findEarlier = (): Promise<RunRecord | undefined> =>
      this.#services.history.findByIdempotencyKey(keys.idempotencyKey);

    let earlier = await findEarlier();
    if (!earlier) {
      const run = await this.#prepare(request, by);
      try {
        return await this.#launch({ ...run, record: { ...run.record, ...keys } }, wait);
      } catch (error) {
        // The key is unique in the database, so of requests that race, all but one end here.
        earlier = await findEarlier();
        if (!earlier) throw error;
      }
    }
    if (earlier.requestSha256 !== keys.requestSha256) {
      throw new Refusal('CONFLICT', `This idempotency key started the run ${earlier.id}, with another request.`);
    }
    if (wait) await this.ended(earlier.id);
    return this.get(earlier.id);
  }

  /** Starts a new run that reuses whatever this one completed and is still valid. */
  async retry(id: string, request: RetryRequest, by: string): Promise<RunView> {
    return this.#launch(await this.prepareRetry(id, request, by), request.wait);
  }

  async prepareRetry(id: string, { workflow, from, upTo, inputs, budget }: RetryRequest, by: string): Promise<Run> {
    const services = this.#services;
    const earlier = await services.history.open(await services.history.record(id));
    const { status, workflowId, version, dryRun } = earlier.record;
    if (!hasEnded(status))
      throw new Refusal('CONFLICT', 'This run has not ended. Wait for it, or cancel it, and then retry.');

    const edited = { workflow: workflow ?? earlier.definition.plan.workflow, workflowId: workflowId ?? undefined };
    let chosen = { definition: earlier.definition, workflowId, version };
    if (upTo !== undefined) chosen = await chooseUpTo(services, edited, upTo);
    else if (workflow !== undefined) chosen = await chooseWorkflow(services, edited);

    if (from?.length) {
      const state = await services.history.replay(earlier);
      for (const unit of from) {
        const ref = parseUnitRef(unit);
        const known = ref.item === undefined ? chosen.definition.plan.byId.has(ref.node) : findUnit(state, ref);
        if (!known) throw new Refusal('BAD_REQUEST', `from: there is no node or item "${unit}" to run again.`);
      }
    }
    const given = upTo === undefined ? inputs : declaredIn(chosen.definition, inputs ?? {});
    return prepareRun(services, {
      ...chosen,
      inputs: { ...declaredIn(chosen.definition, earlier.inputs), ...given },
      budget: budget ?? earlier.setup.budget,
      dryRun,
      startedBy: by,
      retryOf: id,
      from,
    });
  }

  async get(id: string): Promise<RunView> {
    const { run, state } = await this.replay(id);
    return runView(run.record, state);
  }

  /** A run as far as it is on disk. */
  async replay(id: string): Promise<{ run: Run; state: RunState }> {
    const { history } = this.#services;
    const run = await history.open(await history.record(id));
    return { run, state: await history.replay(run) };
  }

  async cancel(id: string, by: string): Promise<void> {
    const { status } = await this.#services.history.record(id);
    if (!hasEnded(status)) await this.#dispatch.send(id, { type: 'cancel', by });
  }

  async answer(id: string, node: string, approve: boolean, by: string): Promise<RunView> {
    const before = findNode((await this.replay(id)).state, node);
    if (!before) throw notFound('node', node);
    if (before.question !== undefined) await this.#dispatch.send(id, { type: 'answer', node, approve, by });

    // The same answer twice is harmless. One that came too late, or lost to another, must not look as if it counted.
    const { run, state } = await this.replay(id);
    const after = findNode(state, node);
    if (after?.decidedBy !== undefined && (after.status === 'COMPLETED') === approve) return runView(run.record, state);
    throw new Refusal('CONFLICT', `The node "${node}" is ${after?.status}, and is not waiting for an answer.`);
  }

  /** Resolves when a stored run's end is on disk. */
  async ended(id: string): Promise<void> {
    const { done, stop } = this.#watchForEnd(id);
    try {
      if (!hasEnded((await this.#services.history.record(id)).status)) await done;
    } finally {
      stop();
    }
  }

  async #prepare({ inputs = {}, dryRun = false, budget, upTo, ...choice }: StartRequest, by: string): Promise<Run> {
    const services = this.#services;
    const chosen = await (upTo === undefined ? chooseWorkflow(services, choice) : chooseUpTo(services, choice, upTo));
    const given = upTo === undefined ? inputs : declaredIn(chosen.definition, inputs);
    return prepareRun(services, { ...chosen, inputs: given, dryRun, budget, startedBy: by });
  }

  async #launch(run: Run, wait = false): Promise<RunView> {
    const { record, definition, inputs } = run;
    if (!wait) {
      await this.#dispatch.accept(run);
      return runView(record, createRun(definition.plan, inputs, record.dryRun));
    }
    const { done, stop } = this.#watchForEnd(record.id);
    try {
      const live = await this.#dispatch.accept(run);
      await done;
      return live && hasEnded(live.status) ? runView(record, live) : await this.get(record.id);
    } finally {
      stop();
    }
  }

  #watchForEnd(id: string): { done: Promise<void>; stop(): void } {
    let stop = (): void => {};
    const done = new Promise<void>((resolve) => {
      stop = this.#services.feed.onRun(id, ({ record }) => hasEnded(record.status) && resolve());
    });
    return { done, stop };
  }
}
