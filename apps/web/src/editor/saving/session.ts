import type { Workflow } from '@weir/core';
import { useStore } from 'zustand';
import { api, queryClient, trpc } from '../../api/client.ts';
import { withPositions } from '../../canvas/layout.ts';
import { toast } from '../../ui/toast.tsx';
import { edit, openDocument, useDocument } from '../document/document-store.ts';
import { t } from '../locales/index.ts';
import { resetView } from '../view-store.ts';
import { Autosave, type AutosavePorts, type SaveState } from './autosave.ts';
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

/** Loads a workflow into the document store, with any edits that never reached the server. */
export async function openWorkflow(id: string, signal: AbortSignal): Promise<void> {
  const unsent = autosaves.get(id)?.unsaved;
  let workflow = unsent;
  if (!workflow) {
    const { draft, revision } = await api.workflows.get.query({ id }, { signal });
    const [placed, recovered] = await Promise.all([withPositions(draft), recoverBackup(id)]);
    autosaves.set(id, new Autosave(portsFor(id), revision, recovered));
    workflow = recovered?.workflow ?? placed;
    if (recovered) toast(t('save.recovered'));
  }
  signal.throwIfAborted();
  resetView(workflow);
  received = workflow;
  openDocument(id, workflow);
  received = undefined;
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

/**
 * Shows the server's draft where it is newer. Unsaved edits are given up only with `dropUnsaved`, and even then stay
 * one undo away.
 */
export async function loadNewerDraft({ dropUnsaved = false } = {}): Promise<void> {
  const autosave = currentAutosave();
  const { draft, revision } = await api.workflows.get.query({ id: useDocument.getState().id });
  if (revision <= autosave.revision) return;
  const workflow = await withPositions(draft);
  if (autosave !== currentAutosave() || revision <= autosave.revision || (autosave.unsaved && !dropUnsaved)) return;
  autosave.reset(revision);
  received = workflow;
  edit(() => workflow);
  received = undefined;
}

/** Forgets the unsaved edits, once they are safe somewhere else. */
export const dropUnsaved = (): void => currentAutosave().reset(currentAutosave().revision);

addEventListener('beforeunload', (event) => {
  if ([...autosaves.values()].some(({ unsaved, state }) => unsaved && !state.getState().backedUp))
    event.preventDefault();
});
