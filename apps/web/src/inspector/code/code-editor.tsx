import { closeCompletion } from '@codemirror/autocomplete';
import { Compartment, Transaction } from '@codemirror/state';
import { EditorView, placeholder as showPlaceholder } from '@codemirror/view';
import clsx from 'clsx';
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { can } from '../../accounts/session.ts';
import { useFieldControl } from '../../ui/field.tsx';
import { controlClass } from '../../ui/input.tsx';
import type { Schema } from '../schema/schema.ts';
import { extensionsFor } from './extensions.ts';
import type { Syntax } from './suggest.ts';

const SIZES = { line: 'max-h-40', short: 'max-h-72', block: 'max-h-72 min-h-24', fill: 'h-[52vh]' };
const labelling = new Compartment();

export interface CodeEditorProps {
  syntax: Syntax;
  value: string;
  onChange: (value: string) => void;
  /** The variables to complete from, asked for only when they are needed. */
  scope?: () => Schema;
  size?: keyof typeof SIZES;
  /** Its name, where no `Field` around it gives one. */
  label?: string;
  placeholder?: string;
  invalid?: boolean;
  autoFocus?: boolean;
}

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { syntax, value, size = 'block', label, placeholder = '', autoFocus } = props;
  const field = useFieldControl();
  const invalid = props.invalid ?? field['aria-invalid'] ?? false;
  const [labelId = '', noteId] = [field['aria-labelledby'], field['aria-describedby']];
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);

  const initial = useEffectEvent(() => value);
  const scope = useEffectEvent(() => props.scope?.() ?? {});
  // Half-composed text, such as pinyin on its way to a character, is not an edit yet: it would make and break ports.
  const report = useEffectEvent((view: EditorView) => {
    const text = view.state.doc.toString();
    if (!view.compositionStarted && text !== view.state.toText(value).toString()) props.onChange(text);
  });

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: frame.current ?? undefined,
      doc: initial(),
      extensions: [
        extensionsFor(syntax, scope, size === 'line'),
        labelling.of([]),
        // A disabled fieldset does not reach an editor, as it does an input.
        EditorView.editable.of(can('editor')),
        EditorView.updateListener.of(({ docChanged }) => docChanged && report(view)),
      ],
    });
    // Ending a composition need not change the text, and the editor takes it in only after the event.
    view.dom.addEventListener('compositionend', () => setTimeout(() => editor.current === view && report(view)));
    // A dialog around the editor hears Escape before it does, and would close along with the suggestions.
    const onEscape = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !event.isComposing && closeCompletion(view)) event.preventDefault();
    };
    addEventListener('keydown', onEscape, true);
    editor.current = view;
    if (autoFocus) view.focus();
    return () => {
      removeEventListener('keydown', onEscape, true);
      editor.current = undefined;
      view.destroy();
    };
  }, [syntax, size, autoFocus]);

  useLayoutEffect(() => {
    const attributes = {
      ...(label ? { 'aria-label': label } : { 'aria-labelledby': labelId }),
      ...(noteId && { 'aria-describedby': noteId }),
      'aria-invalid': String(invalid),
      tabindex: '0',
    };
    editor.current?.dispatch({
      effects: labelling.reconfigure([
        EditorView.contentAttributes.of(attributes),
        placeholder ? showPlaceholder(placeholder) : [],
      ]),
    });
  }, [label, labelId, noteId, invalid, placeholder]);

  // A change from outside, such as an undo.
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.compositionStarted || view.state.doc.eq(view.state.toText(value))) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: Transaction.addToHistory.of(false),
    });
  }, [value]);

  return (
    <div
      ref={frame}
      className={clsx(
        controlClass,
        'flex',
        SIZES[size],
        syntax !== 'template' && 'font-mono text-xs',
        invalid && 'border-danger!',
      )}
    />
  );
}
