import { Link } from '@tanstack/react-router';
import { Columns2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { can } from '../../accounts/session.ts';
import { Button, buttonClass, IconButton } from '../../ui/button.tsx';
import { useT } from '../locales/index.ts';
import type { ListedRun } from '../run-labels.tsx';
import { ACTIONS, type ActionName } from './actions.ts';

interface SelectionBarProps {
  runs: ListedRun[];
  /** The selection reaches beyond this page, to all that match the filters. */
  isAll: boolean;
  busy: boolean;
  /** Given where there is more to select. */
  onSelectAll?: () => void;
  onAct: (name: ActionName) => void;
  onClear: () => void;
}

export function SelectionBar({ runs, isAll, busy, onSelectAll, onAct, onClear }: SelectionBarProps): ReactNode {
  const t = useT();
  const offered = (Object.keys(ACTIONS) as ActionName[]).filter(
    (name) => can(ACTIONS[name].role) && (isAll || runs.some(ACTIONS[name].appliesTo)),
  );
  const [newer, older] = runs;
  return (
    <section
      aria-label={t('selection')}
      className="floating sticky bottom-4 z-20! flex items-center gap-2 self-center py-2 pr-2 pl-4"
    >
      <span role="status" className="font-medium">
        {isAll ? t('allSelected') : t('selected', { count: runs.length })}
      </span>
      {onSelectAll && (
        <button type="button" className="link" onClick={onSelectAll}>
          {t('selectAllMatching')}
        </button>
      )}
      <span className="mx-1 h-5 border-l" />
      {newer && older && runs.length === 2 && !isAll && (
        <Link
          to="/runs/$runId/compare/$otherId"
          params={{ runId: older.id, otherId: newer.id }}
          className={buttonClass()}
        >
          <Columns2 />
          {t('compare')}
        </Link>
      )}
      {offered.map((name) => (
        <Button
          key={name}
          variant={name === 'delete' ? 'danger' : 'secondary'}
          icon={ACTIONS[name].icon}
          disabled={busy}
          onClick={() => onAct(name)}
        >
          {t(`action.${name}`)}
        </Button>
      ))}
      <IconButton icon={X} label={t('clearSelection')} onClick={onClear} />
    </section>
  );
}
