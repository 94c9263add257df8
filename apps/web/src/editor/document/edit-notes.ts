import type { Note, Position, Workflow } from '@weir/core';
import { freshName } from './records.ts';

export const newNote = ({ notes = [] }: Workflow, position: Position): Note => ({
  id: freshName(
    'note',
    notes.map(({ id }) => id),
  ),
  text: '',
  position,
});

export const addNote = (workflow: Workflow, note: Note): Workflow => ({
  ...workflow,
  notes: [...(workflow.notes ?? []), note],
});

export const updateNote = (workflow: Workflow, id: string, patch: Partial<Note>): Workflow => ({
  ...workflow,
  notes: workflow.notes?.map((note) => (note.id === id ? { ...note, ...patch } : note)),
});
