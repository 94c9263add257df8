import type { Workflow } from '@weir/core';
import { useStore } from 'zustand';
import { can } from '../../accounts/session.ts';
import { api, queryClient, trpc } from '../../api/client.ts';
import { withPositions } from '../../canvas/layout.ts';
import { toast } from '../../ui/toast.tsx';
import { edit, openDocument, useDocument } from '../document/document-store.ts';
import { t } from '../locales/index.ts';
import { resetView } from '../view-store.ts';
import { Autosave, type AutosavePorts, type Draft, type SaveState } from './autosave.ts';
import { backUp, recoverBackup } from './backup.ts';

/** By workflow. One that still has edits to send carries on after its editor is closed. */
const autosaves = new Map<string, Autosave>();
/** What came from the server is no edit, and is not sent back. */
let received: Workflow | undefined;

const portsFor = (id: string): AutosavePorts => ({
  load: () => api.workflows.get.query({ id }),
  backUp: (unsaved) => backUp(id, unsaved),
  async save(workflow, revision) {
    const saved = await api.workflows.saveDraft.mutate({ id, workflow, revision });
    void queryClient.invalidateQueries(trpc.workflows.list.queryFilter());
    return saved;
  },
});

/** The draft. Those who cannot edit get the latest published version, if there is one, since that is what they run. */
async function fetchShown(id: string, signal?: AbortSignal): Promise<Draft> {
  const { draft, revision, latestVersion: version } = await api.workflows.get.query({ id }, { signal });
  if (can('editor') || !version) return { draft, revision };
  return { draft: (await api.workflows.version.query({ id, version }, { signal })).workflow, revision };
}

/** Loads a workflow into the document store, with any edits that never reached the server. */
export async function openWorkflow(id: string, signal: AbortSignal): Promise<void> {
  const unsent = autosaves.get(id)?.unsaved;
  let workflow = unsent;
  if (!workflow) {
    const { draft, revision } = await fetchShown(id, signal);
    const [placed, recovered] = await Promise.all([withPositions(draft), recoverBackup(id)]);
    autosaves.set(id, new Autosave(portsFor(id), revision, recovered));
    workflow = recovered?.workflow ?? placed;
    if (recovered) toast(t('save.recovered'));
  }
  signal.throwIfAborted();
  useDocument.setState({ readOnly: !can('editor') });
  resetView(id, workflow);
  receive(workflow, () => openDocument(id, workflow));
}

useDocument.subscribe(({ id, workflow }, before) => {
  if (workflow !== before.workflow && workflow !== received) autosaves.get(id)?.change(workflow);
});

const currentAutosave = (): Autosave => autosaves.get(useDocument.getState().id) as Autosave;

export const useSaveState = (): SaveState => useStore(currentAutosave().state);

/** Sends any unsaved edits, and gives the revision that holds what is on screen. */
export async function saveNow(): Promise<number> {
  const autosave = currentAutosave();
  await autosave.flush();
  return autosave.revision;
}

/** Shows a draft from the server, without sending it back. */
function receive(workflow: Workflow, show: () => void): void {
  received = workflow;
  show();
  received = undefined;
}

async function fetchDraft(id: string): Promise<Draft> {
  const { draft, revision } = await fetchShown(id);
  return { draft: await withPositions(draft), revision };
}

/** Takes up edits made elsewhere, unless this tab has its own. Undo starts afresh, so that it cannot take them back. */
export async function catchUp(): Promise<void> {
  const [{ id }, autosave] = [useDocument.getState(), currentAutosave()];
  const { draft, revision } = await fetchDraft(id);
  if (autosave !== currentAutosave() || revision <= autosave.revision || autosave.unsaved) return;
  autosave.reset(revision);
  receive(draft, () => openDocument(id, draft));
}

/** Shows the server's draft in place of the unsaved edits, which stay one undo away. */
export async function revertToServer(): Promise<void> {
  const autosave = currentAutosave();
  const { draft, revision } = await fetchDraft(useDocument.getState().id);
  if (autosave !== currentAutosave()) return;
  autosave.reset(revision);
  receive(draft, () => edit(() => draft));
}

/** Forgets the unsaved edits, once they are safe somewhere else. */
export const dropUnsaved = (): void => currentAutosave().reset(currentAutosave().revision);

addEventListener('beforeunload', (event) => {
  if ([...autosaves.values()].some(({ unsaved, state }) => unsaved && !state.getState().backedUp))
    event.preventDefault();
});
