import type { Position } from '@weir/core';
import { useEffect } from 'react';
import { isNoteId } from '../../canvas/ids.ts';
import { writeInNote } from '../../canvas/note-node.tsx';
import { toastError } from '../../ui/toast.tsx';
import { focusNode, toCanvas } from '../camera.ts';
import { endGesture } from '../document/document-store.ts';
import { catchUp, saveNow } from '../saving/session.ts';
import { focusField, select, useView } from '../view-store.ts';
import { COMMAND_IDS, COMMANDS, runCommand } from './commands.ts';
import { deleteSelection, pasteText, selectionText } from './selection-actions.ts';

const TYPING = 'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true]';
const OVERLAY = '[role=dialog], [role=menu]';
const INSPECTOR = '[data-inspector]';

const isIn = (selector: string): boolean => Boolean(document.activeElement?.closest(selector));

/** Such as `Mod+Shift+Z`. Shift is left out for a symbol, since layouts differ in which symbols need it. */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // On a layout with other letters, such as Russian, shortcuts go by the key's place.
  const name = /^(?![a-z])\p{L}$/iu.test(key) ? code.replace('Key', '') : key.length === 1 ? key.toUpperCase() : key;
  const isSymbol = /^[^A-Z]$/.test(name);
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && !isSymbol && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

/** Puts the cursor in a node's main field, or in a note. */
export function editNode(id: string): void {
  if (isNoteId(id)) writeInNote(id);
  else focusField({ node: id });
}

function onEscape(): void {
  const [selected] = useView.getState().selectedNodes;
  if (!isIn(`${TYPING}, ${INSPECTOR}`)) select([]);
  else if (selected) void focusNode(selected);
  else (document.activeElement as HTMLElement).blur();
}

/** Runs on the way down, ahead of code editors, which bind Mod+Enter, and of React Flow, which selects on Enter. */
function onKeyDownFirst(event: KeyboardEvent): void {
  if (event.isComposing || !event.key || isIn(OVERLAY)) return;
  const chord = chordOf(event);
  const command = COMMAND_IDS.find((id) => COMMANDS[id].keys?.includes(chord));
  const focused =
    (event.target as HTMLElement).matches?.('.react-flow__node.selected') && (event.target as HTMLElement).dataset.id;

  if (chord === 'Enter' && focused) editNode(focused);
  else if (!command) return;
  else if (COMMANDS[command].anywhere) void runCommand(command);
  else if (isIn(TYPING) || (isIn(INSPECTOR) && command !== 'undo' && command !== 'redo')) return;
  else void runCommand(command);
  event.preventDefault();
  event.stopPropagation();
}

/** Runs on the way up, so that a field may first use Escape to close its own suggestions. */
function onKeyDownLast({ key, isComposing, defaultPrevented }: KeyboardEvent): void {
  if (key === 'Escape' && !isComposing && !defaultPrevented && !isIn(OVERLAY)) onEscape();
}

const isForCanvas = (): boolean => !isIn(`${TYPING}, ${OVERLAY}`);

function onCopy(event: ClipboardEvent): void {
  const text = isForCanvas() && !getSelection()?.toString() && selectionText();
  if (!text) return;
  event.preventDefault();
  event.clipboardData?.setData('text/plain', text);
  if (event.type === 'cut') deleteSelection();
}

/** The editor's keyboard and clipboard, and the ends of gestures. */
export function useEditorEvents(): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const first = { signal, capture: true };
    let pointer: Position | undefined;

    function onPaste(event: ClipboardEvent): void {
      if (!isForCanvas()) return;
      event.preventDefault();
      pasteText(event.clipboardData?.getData('text/plain') ?? '', pointer && toCanvas(pointer)).catch(toastError);
    }
    function onPointerMove({ target, clientX: x, clientY: y }: PointerEvent): void {
      pointer = (target as Element).closest?.('.react-flow__pane') ? { x, y } : undefined;
    }

    addEventListener('keydown', onKeyDownFirst, first);
    addEventListener('keydown', onKeyDownLast, { signal });
    addEventListener('copy', onCopy, { signal });
    addEventListener('cut', onCopy, { signal });
    addEventListener('paste', onPaste, { signal });
    addEventListener('pointermove', onPointerMove, first);
    addEventListener('pointerdown', endGesture, first);
    addEventListener('focusin', endGesture, first);
    // A tab that is left sends its edits at once, and one that comes back catches up. The save state tells of failures.
    document.addEventListener('visibilitychange', () => (document.hidden ? saveNow() : catchUp()).catch(() => {}), {
      signal,
    });
    return () => listening.abort();
  }, []);
}
