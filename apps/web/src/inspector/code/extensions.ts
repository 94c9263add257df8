import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Schema } from '../schema/schema.ts';
import { objectOf } from './scope.ts';
import { type Syntax, suggest } from './suggest.ts';

const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--color-violet)' },
    { tag: [tags.string, tags.regexp], color: 'var(--color-ok)' },
    { tag: tags.number, color: 'var(--color-info)' },
    { tag: tags.comment, color: 'var(--color-muted)', fontStyle: 'italic' },
  ]),
);

const theme = EditorView.theme({
  '&': { flex: '1', minWidth: '0' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: '20px' },
  '.cm-content': { padding: '5px 0', caretColor: 'var(--color-ink)' },
  '.cm-line': { padding: '0 10px' },
  '.cm-gutters': { border: 'none', background: 'none', color: 'var(--color-muted)' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 0 0 8px' },
  '.cm-placeholder': { color: 'var(--color-muted)' },
  '.cm-tooltip': {
    border: '1px solid var(--color-line)',
    borderRadius: '8px',
    padding: '4px',
    background: 'var(--color-raised)',
    boxShadow: 'var(--shadow-float)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    fontFamily: 'var(--font-mono)',
    fontSize: '12px',
    minWidth: '180px',
    maxHeight: '170px',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { display: 'flex', padding: '4px 6px', borderRadius: '5px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--color-accent-soft)',
    color: 'var(--color-accent)',
  },
  '.cm-completionDetail': { marginLeft: 'auto', paddingLeft: '16px', color: 'var(--color-muted)', fontStyle: 'normal' },
  '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: '700' },
});

// A prompt is prose with a few tags in it. A full Liquid mode would read the prose as HTML.
const liquidTags = new MatchDecorator({
  regexp: /\{\{.*?\}\}|\{%.*?%\}/g,
  decoration: ([tag]) =>
    Decoration.mark({
      class: `rounded-sm ${tag[1] === '{' ? 'bg-accent-soft text-accent' : 'bg-violet-soft text-violet'}`,
    }),
});

const markLiquidTags = ViewPlugin.define(
  (view) => ({
    marks: liquidTags.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = liquidTags.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const code = [highlighting, bracketMatching(), indentOnInput(), closeBrackets()];

const SYNTAXES: Record<Syntax, () => Extension> = {
  template: () => [
    markLiquidTags,
    closeBrackets(),
    EditorState.languageData.of(() => [{ closeBrackets: { brackets: ['{'] } }]),
  ],
  javascript: () => [javascript(), code],
  json: () => [json(), code],
  jsonpath: () => [],
  plain: () => [],
};

function completion(syntax: Syntax, scope: () => Schema): Extension {
  // A template's variable is a port from its first letter on, so the names worth offering are those from before.
  let atFocus: Schema = {};
  const source: CompletionSource = (context) => {
    const inText = syntax === 'javascript' && context.tokenBefore(['String', 'LineComment', 'BlockComment']);
    const prompted = context.explicit || context.matchBefore(/(?:[\p{L}_$.]|\p{L}\d+|(?:\{[{%]|\|) )$/u);
    if (inText || !prompted) return null;
    const found = suggest(
      syntax,
      context.state.sliceDoc(0, context.pos),
      objectOf({ ...atFocus.properties, ...scope().properties }),
    );
    if (!found) return null;
    const isEcho = (label: string): boolean => label === found.typed && !Object.hasOwn(atFocus.properties ?? {}, label);
    const options = found.options
      .filter(({ label }) => !found.isVariable || !isEcho(label))
      .map((option) => ({ ...option, boost: option.detail === undefined ? -1 : 1 }));
    return { from: context.pos - found.typed.length, options };
  };
  return [
    EditorState.languageData.of(() => [{ autocomplete: source }]),
    autocompletion({ icons: false }),
    EditorView.domEventObservers({
      focus() {
        atFocus = scope();
      },
    }),
  ];
}

export function extensionsFor(syntax: Syntax, scope: () => Schema, singleLine: boolean): Extension {
  return [
    SYNTAXES[syntax](),
    completion(syntax, scope),
    // A script's errors name their line.
    syntax === 'javascript' && !singleLine ? lineNumbers() : [],
    history(),
    keymap.of([
      // With no list open, Tab moves on to the next control.
      { key: 'Tab', run: acceptCompletion },
      { key: 'Enter', run: () => singleLine, shift: () => singleLine },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.lineWrapping,
    theme,
  ];
}
