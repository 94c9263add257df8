import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { type Outputs, trpc } from '../api/client.ts';
import { formatNumber } from '../ui/format.ts';
import { ErrorState, Spinner } from '../ui/states.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { Table } from '../ui/table.tsx';
import type { Batch, RowStatus } from './batch.ts';
import { useT } from './locales/index.ts';
import { Pager } from './pager.tsx';

const REFRESH_MS = 1000;
/** A cell this short keeps to one line, however much room a long neighbour asks for. */
const SHORT_CELL_CHARACTERS = 24;

type RowPage = Outputs['batches']['rows'];

function Row({
  row: { row, status, runId, cells, error },
  page,
}: {
  row: RowPage['rows'][number];
  page: RowPage;
}): ReactNode {
  const t = useT();
  const number = formatNumber(row);
  // A row that has no results yet gives their room to what the operator needs to know.
  const hasNote = error !== null || status === 'WAITING';
  const names = [...page.inputs, ...page.outputs];
  return (
    <tr>
      <td className="tabular-nums">
        {runId ? (
          <Link
            to="/runs/$runId"
            params={{ runId }}
            aria-label={t('openRun', { row: number })}
            className="link -m-2 p-2"
          >
            {number}
          </Link>
        ) : (
          <span className="text-muted">{number}</span>
        )}
      </td>
      <td>
        <StatusBadge status={status} />
      </td>
      {cells.slice(0, hasNote ? page.inputs.length : undefined).map((text, at) => (
        <td key={`${at} ${names[at]}`} className={at < page.inputs.length ? 'text-muted' : undefined}>
          <div
            className={
              text.length <= SHORT_CELL_CHARACTERS ? 'whitespace-nowrap' : 'line-clamp-2 min-w-40 wrap-anywhere'
            }
            title={text}
          >
            {text}
          </div>
        </td>
      ))}
      {hasNote && (
        <td colSpan={Math.max(1, page.outputs.length)}>
          {error && (
            <div className="line-clamp-2 min-w-48 wrap-anywhere text-danger" title={error.message}>
              {error.node && <span className="font-medium">{error.node}: </span>}
              {error.message}
            </div>
          )}
          {!error && runId && (
            <Link to="/runs/$runId" params={{ runId }} className="link">
              {t('review')}
            </Link>
          )}
        </td>
      )}
    </tr>
  );
}

export function RowTable({
  batch: { id, endedAt },
  status,
}: {
  batch: Batch;
  status: RowStatus | undefined;
}): ReactNode {
  const t = useT();
  const [trail, setTrail] = useState<number[]>([]);
  const { data, error, refetch } = useQuery(
    trpc.batches.rows.queryOptions(
      { id, status, after: trail.at(-1) },
      { refetchInterval: endedAt === null && REFRESH_MS, placeholderData: keepPreviousData },
    ),
  );
  // The last rows end between two refreshes.
  useEffect(() => void (endedAt !== null && refetch()), [endedAt, refetch]);

  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />;
  return (
    <>
      {data.rows.length === 0 ? (
        <p className="card py-10 text-center text-muted">{t('noRows')}</p>
      ) : (
        <Table>
          <thead>
            <tr>
              <th className="w-16">{t('row')}</th>
              <th className="w-32">{t('status')}</th>
              {data.inputs.map((name) => (
                <th key={name}>{name}</th>
              ))}
              {data.outputs.map((name) => (
                <th key={name} className="text-ink">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {data.rows.map((row) => (
              <Row key={row.row} row={row} page={data} />
            ))}
          </tbody>
        </Table>
      )}
      <Pager trail={trail} next={data.hasMore ? data.rows.at(-1)?.row : undefined} onChange={setTrail} />
    </>
  );
}
