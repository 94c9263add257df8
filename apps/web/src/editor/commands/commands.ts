import {
  Cable,
  CopyPlus,
  Download,
  FlaskConical,
  History,
  Keyboard,
  type LucideIcon,
  Maximize,
  Network,
  PanelLeft,
  PanelRight,
  Play,
  Plus,
  Redo2,
  Save,
  Search,
  SquareDashedMousePointer,
  StickyNote,
  Tag,
  Trash2,
  TriangleAlert,
  Undo2,
  Upload,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { can } from '../../accounts/session.ts';
import { isNoteId } from '../../canvas/ids.ts';
import { toast, toastError } from '../../ui/toast.tsx';
import { fitView, zoomIn, zoomOut } from '../camera.ts';
import { openDialog } from '../dialogs/dialog-store.ts';
import { currentWorkflow, redo, undo } from '../document/document-store.ts';
import { chooseFile } from '../files/file-drop.tsx';
import { exportWorkflow } from '../files/workflow-file.ts';
import { t } from '../locales/index.ts';
import { saveNow } from '../saving/session.ts';
import { requestRun, useView } from '../view-store.ts';
import { addStickyNote } from './add-node.ts';
import { deleteSelection, duplicateSelection, importFile, selectAll, tidyUp } from './selection-actions.ts';

export interface Command {
  icon: LucideIcon;
  /** The first is the one that is shown. */
  keys?: string[];
  /** Its keys also work while typing in a field. */
  anywhere?: boolean;
  run(): unknown;
}

/** The node with the keyboard focus, else the selected one. */
function connectNode(): void {
  const node =
    document.activeElement?.closest<HTMLElement>('.react-flow__node')?.dataset.id ??
    useView.getState().selectedNodes[0];
  if (node && !isNoteId(node)) openDialog({ name: 'connect', node });
  else toast(t('connect.selectFirst'));
}

const toggle = (panel: 'paletteOpen' | 'inspectorOpen' | 'problemsOpen'): void =>
  useView.setState((view) => ({ [panel]: !view[panel] }));

const TABLE = {
  commands: { icon: Search, keys: ['Mod+K'], anywhere: true, run: () => openDialog({ name: 'commands' }) },
  addNode: { icon: Plus, keys: ['N'], run: () => openDialog({ name: 'add', destination: {} }) },
  connect: { icon: Cable, keys: ['C'], run: connectNode },
  addNote: { icon: StickyNote, keys: ['S'], run: addStickyNote },
  run: { icon: Play, keys: ['Mod+Enter'], anywhere: true, run: () => requestRun('real') },
  dryRun: { icon: FlaskConical, keys: ['Mod+Shift+Enter'], anywhere: true, run: () => requestRun('dry') },
  undo: { icon: Undo2, keys: ['Mod+Z'], run: undo },
  redo: { icon: Redo2, keys: ['Mod+Shift+Z', 'Mod+Y'], run: redo },
  selectAll: { icon: SquareDashedMousePointer, keys: ['Mod+A'], run: selectAll },
  duplicate: { icon: CopyPlus, keys: ['Mod+D'], run: duplicateSelection },
  delete: { icon: Trash2, keys: ['Delete', 'Backspace'], run: deleteSelection },
  tidy: { icon: Network, keys: ['L'], run: tidyUp },
  fitView: { icon: Maximize, keys: ['F'], run: fitView },
  zoomIn: { icon: ZoomIn, keys: ['=', '+'], run: zoomIn },
  zoomOut: { icon: ZoomOut, keys: ['-'], run: zoomOut },
  problems: { icon: TriangleAlert, keys: ['P'], run: () => toggle('problemsOpen') },
  togglePalette: { icon: PanelLeft, keys: ['['], run: () => toggle('paletteOpen') },
  toggleInspector: { icon: PanelRight, keys: [']'], run: () => toggle('inspectorOpen') },
  save: { icon: Save, keys: ['Mod+S'], anywhere: true, run: saveNow },
  publish: { icon: Tag, run: () => openDialog({ name: 'publish' }) },
  history: { icon: History, keys: ['H'], run: () => openDialog({ name: 'history' }) },
  import: { icon: Upload, run: () => chooseFile((file) => importFile(file).catch(toastError)) },
  export: { icon: Download, run: () => exportWorkflow(currentWorkflow()) },
  shortcuts: { icon: Keyboard, keys: ['?'], run: () => openDialog({ name: 'shortcuts' }) },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof TABLE;

/** All that the editor can be told to do. Keys, buttons, the command palette and the shortcut sheet read this. */
export const COMMANDS: Record<CommandId, Command> = TABLE;
export const COMMAND_IDS = Object.keys(TABLE) as CommandId[];

const EDITS: CommandId[] = ['addNode', 'connect', 'addNote', 'duplicate', 'delete', 'tidy', 'publish', 'import'];

export const mayCommand = (id: CommandId): boolean =>
  can(EDITS.includes(id) ? 'editor' : id === 'run' || id === 'dryRun' ? 'operator' : 'viewer');

export async function runCommand(id: CommandId): Promise<void> {
  if (!mayCommand(id)) return;
  try {
    await COMMANDS[id].run();
  } catch (error) {
    toastError(error);
  }
}
