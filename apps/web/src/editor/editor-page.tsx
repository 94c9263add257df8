import { Link, useParams } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { useCan } from '../accounts/session.ts';
import { errorCode } from '../api/errors.ts';
import { PageNotFound } from '../app/fallbacks.tsx';
import { buttonClass } from '../ui/button.tsx';
import { ErrorState, Spinner } from '../ui/states.tsx';
import { Editor } from './editor.tsx';
import { useT } from './locales/index.ts';
import { openWorkflow } from './saving/session.ts';

function OpenedEditor({ id, onRetry }: { id: string; onRetry: () => void }): ReactNode {
  const t = useT();
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
  useEffect(() => {
    const opening = new AbortController();
    openWorkflow(id, opening.signal).then(
      () => setOutcome({}),
      (error) => opening.signal.aborted || setOutcome({ error }),
    );
    return () => opening.abort();
  }, [id]);

  if (!outcome) return <Spinner />;
  if (!outcome.error) return <Editor />;
  if (errorCode(outcome.error) === 'NOT_FOUND') return <PageNotFound />;
  return (
    <ErrorState className="h-full" error={outcome.error} onRetry={onRetry}>
      <Link to="/" className={buttonClass()}>
        {t('allWorkflows')}
      </Link>
    </ErrorState>
  );
}

export function EditorPage(): ReactNode {
  const { workflowId } = useParams({ from: '/workflows/$workflowId' });
  const [attempt, setAttempt] = useState(0);
  // Those who cannot edit are shown another document, the published one.
  const mayEdit = useCan('editor');
  return (
    <OpenedEditor key={`${workflowId} ${attempt} ${mayEdit}`} id={workflowId} onRetry={() => setAttempt(attempt + 1)} />
  );
}
