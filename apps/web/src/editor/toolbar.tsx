import { Link } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { useCan } from '../accounts/session.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { useDocumentTitle } from '../ui/page.tsx';
import { AfterPaint } from './after-paint.tsx';
import { CommandButton } from './commands/command-button.tsx';
import { runCommand } from './commands/commands.ts';
import { edit, useDocument } from './document/document-store.ts';
import { updateWorkflow } from './document/edit-nodes.ts';
import { useT } from './locales/index.ts';
import { ProblemsButton } from './problem-list.tsx';
import { SaveStatus } from './saving/save-status.tsx';

const MoreMenu = lazy(async () => ({ default: (await import('./more-menu.tsx')).MoreMenu }));
const TriggersButton = lazy(async () => ({
  default: (await import('../triggers/triggers-button.tsx')).TriggersButton,
}));
const UseButton = lazy(async () => ({ default: (await import('../use/use-button.tsx')).UseButton }));
const RunBar = lazy(async () => ({ default: (await import('../run/run-bar.tsx')).RunBar }));

function NameField(): ReactNode {
  const t = useT();
  const name = useDocument(({ workflow }) => workflow.name);
  useDocumentTitle(name || t('untitled'));
  return (
    <>
      <h1 className="sr-only">{name || t('untitled')}</h1>
      <input
        aria-label={t('workflowName')}
        placeholder={t('untitled')}
        value={name}
        readOnly={!useCan('editor')}
        onChange={({ target }) => edit((workflow) => updateWorkflow(workflow, { name: target.value }), 'workflow name')}
        onKeyDown={({ key, nativeEvent, currentTarget }) =>
          key === 'Enter' && !nativeEvent.isComposing && currentTarget.blur()
        }
        className="field-sizing-content h-8 max-w-80 min-w-20 truncate rounded-lg px-2 font-semibold hover:bg-hover"
      />
    </>
  );
}

function UndoButtons(): ReactNode {
  const canUndo = useDocument(({ past }) => past.length > 0);
  const canRedo = useDocument(({ future }) => future.length > 0);
  return (
    <>
      <CommandButton id="undo" disabled={!canUndo} />
      <CommandButton id="redo" disabled={!canRedo} />
    </>
  );
}

export function Toolbar(): ReactNode {
  const t = useT();
  const mayEdit = useCan('editor');
  const mayRun = useCan('operator');
  return (
    <header className="flex h-12 shrink-0 items-center gap-1 border-b bg-surface px-2">
      <Link
        to="/"
        aria-label={t('allWorkflows')}
        title={t('allWorkflows')}
        className="flex shrink-0 items-center gap-0.5 rounded-lg p-1 pr-1.5 text-muted hover:bg-hover"
      >
        <ChevronLeft />
        <img src="/icon.svg" alt="" className="size-6" />
      </Link>
      <NameField />
      {mayEdit ? <SaveStatus /> : <Badge title={t('readOnlyHelp')}>{t('readOnly')}</Badge>}
      <span className="flex-1" />
      <ProblemsButton />
      {mayEdit && <UndoButtons />}
      <CommandButton id="commands" />
      <CommandButton id="history" />
      <AfterPaint fallback={<span className="w-8" />}>{mayEdit && <TriggersButton />}</AfterPaint>
      <AfterPaint fallback={<span className="w-8" />}>
        <MoreMenu />
      </AfterPaint>
      <span className="mx-1 h-5 border-l" />
      <AfterPaint fallback={<span className="w-18" />}>
        <UseButton />
      </AfterPaint>
      <div className="flex shrink-0 items-center gap-2">
        {mayEdit && <Button onClick={() => runCommand('publish')}>{t('publish')}</Button>}
        <AfterPaint fallback={<span className="w-44" />}>
          <fieldset disabled={!mayRun} className="contents">
            <RunBar />
          </fieldset>
        </AfterPaint>
      </div>
    </header>
  );
}
