import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Outputs } from '../api/client.ts';
import { useT as useEditorT } from '../editor/locales/index.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { formatNumber } from '../ui/format.ts';
import { RelativeTime } from '../ui/relative-time.tsx';
import { Table } from '../ui/table.tsx';
import { useT } from './locales/index.ts';
import { WorkflowMenu } from './workflow-menu.tsx';

const PAGE_SIZE = 25;

export function WorkflowTable({ workflows }: Outputs['workflows']['list']): ReactNode {
  const t = useT();
  const untitled = useEditorT()('untitled');
  const [limit, setLimit] = useState(PAGE_SIZE);
  return (
    <>
      <Table className="table-fixed">
        <thead>
          <tr>
            <th>{t('name')}</th>
            <th className="w-20 text-right">{t('nodes')}</th>
            <th className="w-36 pl-8">{t('published')}</th>
            <th className="w-36">{t('edited')}</th>
            <th className="w-14">
              <span className="sr-only">{t('actions')}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {workflows.slice(0, limit).map(({ id, name, description, nodeCount, latestVersion, updatedAt }) => (
            <tr key={id} className="relative">
              <td className="truncate text-muted">
                {/* The link covers its row. */}
                <Link
                  to="/workflows/$workflowId"
                  params={{ workflowId: id }}
                  className="mr-3 rounded-sm font-medium text-ink after:absolute after:inset-0"
                >
                  {name || untitled}
                </Link>
                {description}
              </td>
              <td className="text-right text-muted tabular-nums">{formatNumber(nodeCount)}</td>
              <td className="pl-8">
                {latestVersion ? (
                  <Badge tone="ok">{t('version', { version: latestVersion })}</Badge>
                ) : (
                  <Badge>{t('draftOnly')}</Badge>
                )}
              </td>
              <td className="text-muted">
                <RelativeTime at={updatedAt} />
              </td>
              <td>
                <WorkflowMenu id={id} name={name || untitled} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {workflows.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + PAGE_SIZE)}>
          {t('showMore', { count: Math.min(PAGE_SIZE, workflows.length - limit) })}
        </Button>
      )}
    </>
  );
}
