import type { Budget } from '../workflow.ts';
import type { RunUsage } from './state.ts';

/** Which part of a budget is used up, in words; nothing while another call may start. */
export function exhaustedBudget({ calls, tokens, costUsd }: Budget, used: RunUsage): string | undefined {
  if (calls !== undefined && used.calls >= calls) return `${calls} calls`;
  if (tokens !== undefined && used.tokens >= tokens) return `${tokens} tokens`;
  if (costUsd !== undefined && used.costUsd >= costUsd) return `$${costUsd}`;
  return undefined;
}
