import type { ReactNode } from 'react';
import type { Role } from '../../../api/src/accounts/actor.ts';
import type { Outputs } from '../api/client.ts';
import { formatTime } from '../ui/format.ts';
import { actionNames, useActionT } from './locales/actions.ts';
import { useT } from './locales/index.ts';

type Entry = Outputs['audit']['list']['entries'][number];

const isNamed = (action: string): action is keyof typeof actionNames => action in actionNames;

/** The details in a few words. An id stands in only where there is no name. */
function useSummary(details: Entry['details']): string {
  const t = useT();
  const { id, workflowId, role, version, approve, enabled, dryRun, count, days, ...texts } = details;
  return [
    ...(texts.name === undefined ? [id ?? workflowId] : []),
    ...Object.values(texts),
    role && t(`role.${role as Role}`),
    version && t('version', { version }),
    approve !== undefined && t(approve ? 'approved' : 'denied'),
    enabled !== undefined && t(enabled ? 'on' : 'off'),
    dryRun && t('dryRun'),
    count && t('runs', { count }),
    days && t('days', { count: days }),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function AuditRow({ at, actor, action, details }: Entry): ReactNode {
  const t = useActionT();
  const summary = useSummary(details);
  return (
    <tr>
      <td className="whitespace-nowrap text-muted tabular-nums">{formatTime(at)}</td>
      <td className="truncate font-medium" title={actor}>
        {actor}
      </td>
      <td className="truncate">{isNamed(action) ? t(action) : action}</td>
      <td className="truncate text-muted" title={Object.values(details).join(' · ')}>
        {summary}
      </td>
    </tr>
  );
}
