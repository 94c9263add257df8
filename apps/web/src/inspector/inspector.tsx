import { INPUTS_ID } from '@weir/core';
import { TriangleAlert, Workflow } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { useCan } from '../accounts/session.ts';
import { isTerminal } from '../canvas/ids.ts';
import { KindIcon, kindText } from '../canvas/kind-look.tsx';
import { useNodeProblems } from '../editor/analysis-store.ts';
import { currentWorkflow, useWorkflowNode } from '../editor/document/document-store.ts';
import { useInspected, useView } from '../editor/view-store.ts';
import { useLanguage } from '../i18n/language.ts';
import { type InspectorTab, useSession } from '../run/editor/session.ts';
import { shownRun } from '../run/run-store.ts';
import { Spinner } from '../ui/states.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../ui/tabs.tsx';
import { useT } from './locales/index.ts';
import { WorkflowForm } from './workflow-form.tsx';

const loadSettings = (): Promise<typeof import('./settings.tsx')> => import('./settings.tsx');
const Settings = lazy(loadSettings);
const RunTab = lazy(() => import('../run/editor/run-tab.tsx'));

/** Long enough for the canvas to have settled. */
const PRELOAD_AFTER_MS = 500;
const PANEL = 'relative min-h-0 flex-1 overflow-y-auto outline-none';

const setTab = (tab: InspectorTab): void => useSession.setState({ tab });

/** A key that changes with the selection, but not when the selected node is renamed: that keeps the focus. */
function useSelectionKey(id: string | undefined): string {
  const place = currentWorkflow().nodes.findIndex((node) => node.id === id);
  const [last, setLast] = useState({ id, place, count: 0 });
  if (last.id !== id || last.place !== place) {
    const isSame = last.id === id || (place >= 0 && last.place === place);
    setLast({ id, place, count: last.count + (isSame ? 0 : 1) });
  }
  return String(last.count);
}

/** The editor's right panel: the settings and the run of what is selected, or else of the whole workflow. */
export function Inspector(): ReactNode {
  const t = useT();
  const id = useInspected();
  const key = useSelectionKey(id);
  const tab = useSession((session) => session.tab);
  const isAskedFor = useView(({ focusRequest }) => focusRequest !== undefined);

  // A node that was added since the run has nothing to show but its settings.
  useEffect(() => {
    if (isAskedFor || (id && !isTerminal(id) && !shownRun()?.node(id))) setTab('settings');
  }, [id, isAskedFor]);

  // Loaded ahead, the forms open at once, and still do if the server goes away. If this fails, opening one will say so.
  useEffect(() => {
    const timer = setTimeout(() => loadSettings().catch(() => {}), PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  return (
    <Tabs
      value={tab}
      onValueChange={(chosen) => setTab(chosen as InspectorTab)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <Heading id={id} />
      <TabList className="px-4">
        <Tab value="settings">
          {t('settings')}
          {id && <ProblemCount id={id} />}
        </Tab>
        <Tab value="run">{t('results')}</Tab>
      </TabList>
      <TabPanel key={key} value="settings" tabIndex={-1} className={PANEL}>
        <fieldset disabled={!useCan('editor')} className="contents">
          <Suspense fallback={<Spinner />}>{id ? <Settings id={id} /> : <WorkflowForm />}</Suspense>
        </fieldset>
      </TabPanel>
      <TabPanel key={`run ${key}`} value="run" className={PANEL}>
        <Suspense fallback={<Spinner />}>
          <RunTab id={id} />
        </Suspense>
      </TabPanel>
    </Tabs>
  );
}

function Heading({ id }: { id: string | undefined }): ReactNode {
  const t = useT();
  const language = useLanguage();
  const node = useWorkflowNode(id ?? '');
  const title = node
    ? (node.label ?? node.id)
    : t(id === undefined ? 'workflow' : id === INPUTS_ID ? 'inputs' : 'outputs');
  return (
    <div className="flex h-12 shrink-0 items-center gap-2.5 px-4 pt-2">
      {id ? (
        <KindIcon kind={node?.kind ?? id} className="size-8" />
      ) : (
        <span className="grid size-8 shrink-0 place-items-center rounded-lg bg-sunken text-muted">
          <Workflow />
        </span>
      )}
      <div className="min-w-0">
        <h2 className="truncate leading-4.5 font-semibold">{title}</h2>
        <p className="truncate text-xs text-muted">
          {node ? kindText(node.kind, language).label : !id && t('selectHint')}
        </p>
      </div>
    </div>
  );
}

function ProblemCount({ id }: { id: string }): ReactNode {
  const t = useT();
  const count = useNodeProblems(id).length;
  return (
    count > 0 && <TriangleAlert role="img" aria-label={t('problemCount', { count })} className="size-3.5 text-warn" />
  );
}
