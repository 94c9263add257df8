import { CatchBoundary } from '@tanstack/react-router';
import { ReactFlowProvider } from '@xyflow/react';
import { lazy, type ReactNode, useEffect } from 'react';
import { useCan } from '../accounts/session.ts';
import { PageCrashed } from '../app/fallbacks.tsx';
import { Kbd } from '../ui/kbd.tsx';
import { toastError } from '../ui/toast.tsx';
import { AfterPaint } from './after-paint.tsx';
import { importFile } from './commands/selection-actions.ts';
import { useEditorEvents } from './commands/use-editor-events.ts';
import { closeDialog } from './dialogs/dialog-store.ts';
import { useDocument } from './document/document-store.ts';
import { EditorCanvas } from './editor-canvas.tsx';
import { FileDrop } from './files/file-drop.tsx';
import { useT } from './locales/index.ts';
import { Palette } from './palette.tsx';
import { ProblemList } from './problem-list.tsx';
import { SaveTrouble } from './saving/save-status.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { Toolbar } from './toolbar.tsx';
import { useInspected, useView } from './view-store.ts';

const Inspector = lazy(async () => ({ default: (await import('../inspector/inspector.tsx')).Inspector }));
const Dialogs = lazy(async () => ({ default: (await import('./dialogs/dialogs.tsx')).Dialogs }));

function InspectorPanel(): ReactNode {
  const inspected = useInspected();
  return (
    <aside
      aria-label={useT()('inspector')}
      data-inspector
      className="flex w-88 shrink-0 flex-col overflow-hidden border-l bg-surface"
    >
      {/* A draft can hold anything. Where a form cannot show it, the canvas and the edits stay. */}
      <CatchBoundary getResetKey={() => inspected ?? ''} errorComponent={PageCrashed}>
        <AfterPaint>
          <Inspector />
        </AfterPaint>
      </CatchBoundary>
    </aside>
  );
}

function FirstSteps(): ReactNode {
  const t = useT();
  const isEmpty = useDocument(({ workflow }) => workflow.nodes.length === 0 && !workflow.notes?.length);
  if (!isEmpty) return null;
  return (
    <div className="pointer-events-none absolute inset-0 flex flex-col items-center justify-center gap-1 text-center">
      <p className="text-base font-semibold">{t('empty.title')}</p>
      <p className="max-w-64 text-muted">{t('empty.help')}</p>
      <p className="mt-2 flex items-center gap-1.5 text-xs text-muted">
        <Kbd shortcut="N" /> {t('command.addNode')}
        <span className="w-2" />
        <Kbd shortcut="?" /> {t('command.shortcuts')}
      </p>
    </div>
  );
}

/** The open document, with everything that edits it. */
export function Editor(): ReactNode {
  const t = useT();
  const inspectorOpen = useView((view) => view.inspectorOpen);
  const problemsOpen = useView((view) => view.problemsOpen);
  const mayEdit = useCan('editor');
  useEditorEvents();
  useEffect(() => closeDialog, []);

  return (
    <div className="flex h-full flex-col overflow-hidden">
      <Toolbar />
      <SaveTrouble />
      <div className="flex min-h-0 flex-1">
        {mayEdit && <Palette />}
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="relative min-h-0 flex-1">
            <ReactFlowProvider>
              <EditorCanvas />
            </ReactFlowProvider>
            {mayEdit && <FirstSteps />}
            {mayEdit && <SelectionBar />}
          </div>
          {problemsOpen && <ProblemList />}
        </div>
        {inspectorOpen && <InspectorPanel />}
      </div>
      <AfterPaint>
        <Dialogs />
      </AfterPaint>
      {mayEdit && <FileDrop label={t('file.dropToReplace')} onFile={(file) => importFile(file).catch(toastError)} />}
    </div>
  );
}
