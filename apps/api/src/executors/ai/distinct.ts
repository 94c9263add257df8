import { type ConfigOf, formatUnitRef, NearDuplicates, own, stateOf, type Values } from '@weir/core';
import type { Attempt } from '../attempt.ts';
import { rejectReply } from './accept-reply.ts';

type TextAttempt = Attempt<'AI_GENERATE' | 'AI_STREAM'>;
export type DistinctRule = NonNullable<ConfigOf<'AI_GENERATE'>['distinct']>;

const QUOTED_CHARACTERS = 300;

/** The text that a rule compares, or nothing where the reply lacks the field. */
export function comparedText({ field }: DistinctRule, outputs: Values): string | undefined {
  if (!field) return outputs.text as string;
  const value = field.split('.').reduce((parent, key) => own(Object(parent), key), outputs.json);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const indexes = new WeakMap<object, NearDuplicates>();

/** What a node's items have said so far. It is made from the run's state, so a restart or a retry loses none of it. */
function indexOf({ state, node }: TextAttempt, rule: DistinctRule): NearDuplicates {
  const nodeState = stateOf(state, node);
  let index = indexes.get(nodeState);
  if (index) return index;
  index = new NearDuplicates(rule.threshold);
  indexes.set(nodeState, index);
  for (const { outputs } of nodeState.items ?? []) {
    const text = outputs && comparedText(rule, outputs);
    if (text !== undefined) index.add(text);
  }
  return index;
}

/** Gives the accepted text that this one repeats, or else accepts it. In a batch, every row's and item's texts count. */
function claim(
  attempt: TextAttempt,
  rule: DistinctRule,
  text: string,
): Promise<string | undefined> | string | undefined {
  const { services, run, node, item } = attempt;
  const { batchId } = run.record;
  if (batchId === null) return indexOf(attempt, rule).claim(text);
  const owner = formatUnitRef({ node: String(run.setup.row), item });
  return services.claims.claim({ batchId, node: node.id, owner, text, threshold: rule.threshold });
}

/** The last gate before a reply is committed. A claim is one move, so two that finish together cannot both pass. */
export async function claimDistinct(attempt: TextAttempt, outputs: Values): Promise<void> {
  const rule = attempt.node.config.distinct;
  if (!rule) return;
  const [text, reply] = [comparedText(rule, outputs), outputs.text as string];
  if (text === undefined) throw rejectReply(`The reply has no "${rule.field}".`, reply);
  const twin = await claim(attempt, rule, text);
  if (twin === undefined) return;
  const quoted = JSON.stringify(twin.slice(0, QUOTED_CHARACTERS));
  throw rejectReply(
    `The ${rule.field ?? 'reply'} is too like one that was already accepted: ${quoted}. Write a clearly different one.`,
    reply,
  );
}
