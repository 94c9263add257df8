import { Link } from '@tanstack/react-router';
import type { Problem } from '@weir/core';
import { ChevronRight, CircleAlert, FlaskConical, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { usePaged } from '../../values/paged.tsx';
import { useT } from '../locales/index.ts';

const FIRST_PROBLEMS = 8;

interface RefusalDialogProps {
  problems: Problem[];
  onShow: (problem: Problem) => void;
  onDryRun: () => void;
  onClose: () => void;
}

/** Why a run did not start, with the way to each cause. */
export function RefusalDialog({ problems, onShow, onDryRun, onClose }: RefusalDialogProps): ReactNode {
  const t = useT();
  const { shown, more } = usePaged(problems.length, FIRST_PROBLEMS);
  const needsModels = problems.every(({ code }) => code === 'MODEL_UNAVAILABLE');
  const footer = needsModels && (
    <>
      <Button icon={FlaskConical} onClick={onDryRun}>
        {t('dryRunInstead')}
      </Button>
      <Link to="/connections" className={buttonClass({ variant: 'primary' })}>
        <Plug />
        {t('openConnections')}
      </Link>
    </>
  );
  return (
    <Dialog
      title={needsModels ? t('needsModels') : t('mendFirst', { count: problems.length })}
      description={t(needsModels ? 'needsModelsHelp' : 'nothingRan')}
      size="md"
      footer={footer}
      onClose={onClose}
    >
      <ul className="shrink-0 divide-y overflow-hidden rounded-lg border">
        {problems.slice(0, shown).map((problem) => (
          <li key={problem.message + problem.path}>
            <button
              type="button"
              className="flex w-full gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-hover"
              onClick={() => onShow(problem)}
            >
              <CircleAlert className="mt-0.5 text-warn" />
              <span className="min-w-0 flex-1 wrap-break-word">{problem.message}</span>
              <ChevronRight className="mt-0.5 text-faint" />
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Dialog>
  );
}
