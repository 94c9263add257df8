import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { currentLanguage } from '../../i18n/language.ts';
import { formatCost, formatDuration, formatNumber } from '../../ui/format.ts';
import { Table } from '../../ui/table.tsx';
import { usePaged } from '../../values/paged.tsx';
import { useT } from '../locales/index.ts';
import type { RunsSearch } from '../search.ts';
import { Swatch } from './chart.tsx';
import { meanMs, type Series, type Tally } from './series.ts';

const FIRST_ROWS = 20;

export const failureRate = ({ failed, count }: Tally): string =>
  (failed / count).toLocaleString(currentLanguage(), { style: 'percent', maximumFractionDigits: 1 });

interface BreakdownProps {
  series: Series[];
  byModel: boolean;
  /** The filters that give the runs which the page counts. */
  runs: RunsSearch;
}

/** The totals of each workflow or model. It is also the charts' legend. */
export function Breakdown({ series, byModel, runs }: BreakdownProps): ReactNode {
  const t = useT();
  const { shown, more } = usePaged(series.length, FIRST_ROWS);
  return (
    <>
      <Table aria-label={t(byModel ? 'byModel' : 'byWorkflow')} className="table-fixed [&_:is(th,td)+*]:text-right">
        <thead>
          <tr>
            <th>{t(byModel ? 'model' : 'workflow')}</th>
            <th className="w-24">{t(byModel ? 'calls' : 'runCount')}</th>
            <th className="w-36">{t('failures')}</th>
            <th className="w-36">{t('meanDuration')}</th>
            <th className="w-32">{t('tokens')}</th>
            <th className="w-28">{t('cost')}</th>
          </tr>
        </thead>
        <tbody className="tabular-nums">
          {series.slice(0, shown).map(({ key, name, colour, total }) => {
            const mean = meanMs(total);
            return (
              <tr key={key} className="relative">
                <td>
                  <div className="flex items-center gap-2 font-medium">
                    <Swatch colour={colour} />
                    {byModel || !key ? (
                      <span className="truncate">{name}</span>
                    ) : (
                      <Link
                        to="/runs"
                        search={{ ...runs, workflowId: key }}
                        className="truncate rounded-sm after:absolute after:inset-0"
                      >
                        {name}
                      </Link>
                    )}
                  </div>
                </td>
                <td>{formatNumber(total.count)}</td>
                <td>
                  {total.failed > 0 && <span className="mr-2 text-xs text-muted">{failureRate(total)}</span>}
                  {formatNumber(total.failed)}
                </td>
                <td>{mean === undefined ? '–' : formatDuration(mean)}</td>
                <td>{formatNumber(total.tokens)}</td>
                <td>
                  {total.priced > 0 ? formatCost(total.costUsd) : byModel || total.tokens > 0 ? t('costUnknown') : '–'}
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      {more}
    </>
  );
}
