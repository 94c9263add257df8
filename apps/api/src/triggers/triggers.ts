import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { own } from '@weir/core';
import { and, asc, eq, getTableColumns, isNull } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import { invalid, notFound, Refusal } from '../refusal.ts';
import { resolveInputs } from '../runs/inputs.ts';
import type { Services } from '../services.ts';
import { searchable } from '../store/schema/columns.ts';
import type { TriggerOutcome, TriggerSettings } from '../store/schema/triggers.ts';
import type { Tables } from '../store/store.ts';
import type { Destinations } from './destinations.ts';
import { checkTimetable, ticksAfter } from './ticks.ts';

export type Trigger = Tables['triggers']['$inferSelect'];

/** A trigger that is known to be of one type. */
export type TriggerOf<Type extends Trigger['type']> = Trigger & { settings: { type: Type } };

const SECRET_BYTES = 32;

/** In the form that Standard Webhooks libraries take. */
const newSecret = (): string => `whsec_${randomBytes(SECRET_BYTES).toString('base64')}`;

const firstTick = (settings: TriggerSettings, enabled: boolean): number | null =>
  (enabled && settings.type === 'schedule' && ticksAfter(settings, Date.now(), 1)[0]) || null;

/** Who a trigger's runs say started them. */
export const starterOf = ({ type, id }: Trigger): string => `${type} ${id.slice(-8)}`;

/** The webhooks, schedules and callbacks of saved workflows. It emits `change` when there may be new work. */
export class Triggers extends EventEmitter<{ change: [] }> {
  readonly destinations: Destinations;
  readonly #services: Services;

  constructor(services: Services, destinations: Destinations) {
    super();
    this.#services = services;
    this.destinations = destinations;
  }

  /** Oldest first. */
  async list(workflowId: string): Promise<Trigger[]> {
    const { store, workflows } = this.#services;
    const { triggers } = store.tables;
    await workflows.get(workflowId);
    return store.db.select().from(triggers).where(eq(triggers.workflowId, workflowId)).orderBy(asc(triggers.id));
  }

  /** A deleted workflow's triggers are hidden with it. */
  async find(id: string): Promise<Trigger | undefined> {
    const { db, tables } = this.#services.store;
    const { triggers, workflows } = tables;
    const [trigger] = await db
      .select(getTableColumns(triggers))
      .from(triggers)
      .innerJoin(workflows, eq(workflows.id, triggers.workflowId))
      .where(and(eq(triggers.id, searchable(id)), isNull(workflows.deletedAt)));
    return trigger;
  }

  async get(id: string): Promise<Trigger> {
    const trigger = await this.find(id);
    if (!trigger) throw notFound('trigger', id);
    return trigger;
  }

  async create(workflowId: string, settings: TriggerSettings, by: string): Promise<Trigger & { shown?: string }> {
    await this.#check(workflowId, settings);
    const { store, secrets } = this.#services;
    const [id, now] = [uuid(), Date.now()];
    const shown = settings.type === 'schedule' ? undefined : newSecret();
    const trigger: Trigger = {
      id,
      workflowId,
      type: settings.type,
      settings,
      secret: shown ? secrets.seal(shown, id) : null,
      enabled: true,
      enabledAt: now,
      nextTickAt: firstTick(settings, true),
      sweptTo: null,
      lastOutcome: null,
      createdBy: by,
      createdAt: now,
    };
    await store.write((tx) => tx.insert(store.tables.triggers).values(trigger));
    this.emit('change');
    return { ...trigger, shown };
  }

  async update(id: string, change: { settings?: TriggerSettings; enabled?: boolean }): Promise<Trigger> {
    const before = await this.get(id);
    const { settings = before.settings, enabled = before.enabled } = change;
    if (settings.type !== before.type) {
      throw new Refusal('BAD_REQUEST', `A ${before.type} cannot become a ${settings.type}. Make a new trigger.`);
    }
    if (change.settings) await this.#check(before.workflowId, settings);
    else if (enabled === before.enabled) return before;
    const enabledAt = enabled && !before.enabled ? Date.now() : before.enabledAt;
    await this.#set(id, { settings, enabled, enabledAt, nextTickAt: firstTick(settings, enabled) });
    this.emit('change');
    return this.get(id);
  }

  /** Gives the new secret. The old one stops working at once. */
  async rotate(id: string): Promise<string> {
    if (!(await this.get(id)).secret) throw new Refusal('BAD_REQUEST', 'A schedule has no secret.');
    const secret = newSecret();
    await this.#set(id, { secret: this.#services.secrets.seal(secret, id) });
    return secret;
  }

  secretOf({ id, secret }: Trigger): string {
    try {
      return this.#services.secrets.open(secret ?? '', id);
    } catch {
      throw new Refusal('CONFLICT', "This trigger's secret was sealed with another encryption key. Rotate it.");
    }
  }

  async remove(id: string): Promise<void> {
    await this.get(id);
    const { store } = this.#services;
    const { triggers, deliveries } = store.tables;
    await store.write(async (tx) => {
      await tx.delete(triggers).where(eq(triggers.id, id));
      await tx.delete(deliveries).where(eq(deliveries.triggerId, id));
    });
    this.emit('change');
  }

  noteOutcome(id: string, lastOutcome: TriggerOutcome): Promise<void> {
    return this.#set(id, { lastOutcome });
  }

  async #set(id: string, columns: Partial<Trigger>): Promise<void> {
    const { store } = this.#services;
    const { triggers } = store.tables;
    await store.write((tx) => tx.update(triggers).set(columns).where(eq(triggers.id, id)));
  }

  /** Refuses settings that cannot work with the latest published version. */
  async #check(workflowId: string, settings: TriggerSettings): Promise<void> {
    const { workflow } = (await this.#services.workflows.version(workflowId)).definition.plan;
    if (settings.type === 'callback') {
      await this.destinations.check(new URL(settings.url));
    } else if (settings.type === 'schedule') {
      checkTimetable(settings);
      const { problems } = await resolveInputs(this.#services, workflow, settings.inputs);
      if (problems.length > 0) throw invalid(problems);
    } else if (settings.bodyInput !== undefined) {
      const { bodyInput } = settings;
      if (!own(workflow.inputs, bodyInput)) {
        throw new Refusal('BAD_REQUEST', `bodyInput: the published version has no input "${bodyInput}".`);
      }
      const inputs = Object.entries(workflow.inputs ?? {});
      const unfilled = inputs.find(([name, input]) => name !== bodyInput && input.default === undefined)?.[0];
      if (unfilled !== undefined) {
        throw new Refusal('BAD_REQUEST', `The body fills only "${bodyInput}", so "${unfilled}" needs a default.`);
      }
    }
  }
}
