import { analyze, isName, validate, type Workflow } from '@weir/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sample, wires } from '../testing/sample.ts';
import { currentWorkflow, edit, endGesture, openDocument, redo, undo } from './document-store.ts';
import { findNode, removeNodes, renameNode, updateNode } from './edit-nodes.ts';
import { removeCase, renameCase, renamePort, setConfig } from './edit-ports.ts';
import { renameInput, renameOutput } from './edit-terminals.ts';
import { connect, disconnect, reconnect } from './edit-wires.ts';
import { copyFragment, pasteFragment } from './fragment.ts';
import { freshName } from './records.ts';

const wire = (workflow: Workflow, from: string, to: string) => connect(workflow, analyze(workflow).ports, { from, to });
const configOf = (workflow: Workflow, id: string) =>
  findNode(workflow, id)?.config as Record<string, unknown> & { cases: [{ name: string }]; inputs: [string, string] };

describe('renaming', () => {
  it('keeps a workflow valid and all of its wires, in any order', () => {
    const renames = [
      ...[0, 1, 2, 3].map((index) => (w: Workflow, name: string) => renameNode(w, w.nodes[index]?.id ?? '', name)),
      (w: Workflow, name: string) => renameInput(w, Object.keys(w.inputs ?? {})[0] ?? '', name),
      (w: Workflow, name: string) => renameOutput(w, Object.keys(w.outputs ?? {})[0] ?? '', name),
      (w: Workflow, name: string, [ask = ''] = w.nodes.map(({ id }) => id)) =>
        setConfig(w, ask, { prompt: `{{ ${name} }}` }),
      (w: Workflow, name: string, id = w.nodes[1]?.id ?? '') => renameCase(w, id, configOf(w, id).cases[0].name, name),
      (w: Workflow, name: string, id = w.nodes[2]?.id ?? '') =>
        renamePort(w, id, Object.keys(configOf(w, id).inputs)[0] ?? '', name),
      (w: Workflow, name: string, id = w.nodes[3]?.id ?? '') => renamePort(w, id, configOf(w, id).inputs[1], name),
    ];
    const step = fc.tuple(fc.constantFrom(...renames), fc.constantFrom('x', '主题', 'é_'));
    fc.assert(
      fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
        const renamed = steps.reduce((w, [rename, stem], index) => rename(w, stem + index), sample());
        expect(validate(renamed)).toEqual([]);
        expect(renamed.edges).toHaveLength(5);
      }),
      { seed: 1 },
    );
  });

  it('carries a wire and `each` through the keystrokes of retyping a variable', () => {
    const typed = ['{{ topi }}', '{{ t }}', '{{  }}', '{{ i }}', '{{ idea }}'];
    const start = updateNode(sample(), 'ask', { each: 'topic' });
    const end = typed.reduce((w, prompt) => setConfig(w, 'ask', { prompt }), start);
    expect(wires(end)).toContain('$inputs.topic>ask.idea');
    expect(findNode(end, 'ask')?.each).toBe('idea');
  });

  it('does not hand a removed variable’s wire to one that was already there', () => {
    const typed = ['{{ topic }} {{ tone }}', '{{ topic {{ tone }}', '{{ tone }}'];
    expect(wires(typed.reduce((w, prompt) => setConfig(w, 'ask', { prompt }), sample()))).toContain(
      '$inputs.topic>ask.topic',
    );
  });

  it('finds a free name that is still a name', () => {
    expect(freshName('a_2', ['a', 'a_2'])).toBe('a_3');
    const longest = '字'.repeat(64);
    expect(isName(freshName(longest, [longest]))).toBe(true);
  });
});

describe('wiring', () => {
  it('replaces an input’s wire, but adds to `after`', () => {
    const replaced = wire(sample(), 'ask.text', 'join.b');
    expect(wires(replaced).filter((id) => id.endsWith('join.b'))).toEqual(['ask.text>join.b']);
    const gated = wire(wire(sample(), 'ask.text', 'cut.after'), 'route.else', 'cut.after');
    expect(wires(gated).filter((id) => id.endsWith('cut.after'))).toHaveLength(2);
  });

  it('makes real ports of spare ones', () => {
    let workflow = wire(sample(), 'ask.text', 'join.+');
    workflow = wire(workflow, '$inputs.+', 'ask.attachment');
    workflow = wire(workflow, '$inputs.+', 'ask.+');
    workflow = wire(workflow, 'cut.value', '$outputs.+');
    expect(configOf(workflow, 'join').inputs).toEqual(['a', 'b', 'c']);
    expect(configOf(workflow, 'ask').prompt).toBe('About {{ topic }} {{ input }}');
    expect(workflow.inputs).toMatchObject({ attachment: { type: 'file' }, input: { type: 'text' } });
    expect(workflow.outputs).toEqual({ answer: 'join.value', cut: 'cut.value' });
    expect(validate(workflow)).toEqual([]);
  });

  it('takes a merge’s grown port away with its wire, but not when only the source moves', () => {
    const grown = wire(sample(), 'ask.text', 'join.+');
    const old = { from: 'ask.text', to: 'join.c' };
    expect(disconnect(grown, ['ask.text>join.c'])).toEqual(sample());
    expect(wires(reconnect(grown, analyze(grown).ports, old, { ...old, from: 'cut.value' }))).toContain(
      'cut.value>join.c',
    );
  });

  it('leaves no wire or output behind a removed node or case', () => {
    const workflow = removeCase(removeNodes(sample(), ['join', '$inputs']), 'route', 'long');
    expect(wires(workflow)).toEqual(['$inputs.topic>ask.topic', 'ask.text>route.value']);
    expect(workflow.outputs).toEqual({});
  });
});

describe('pasting', () => {
  const fragment = copyFragment(sample(), ['ask', 'cut', 'join']) as Workflow;

  it('gives copies new ids, and keeps the wires that feed them', () => {
    const { workflow, ids } = pasteFragment(sample(), fragment, { x: 0, y: 0 });
    expect(ids).toEqual(['ask_2', 'cut_2', 'join_2']);
    expect(wires(workflow)).toEqual(expect.arrayContaining(['cut_2.value>join_2.a', 'route.long>cut_2.text']));
    expect(validate(workflow)).toEqual([]);
  });

  it('brings inputs into another workflow, and drops wires from nodes that stayed behind', () => {
    const { workflow } = pasteFragment({ format: 1, name: '', nodes: [] }, fragment, { x: 0, y: 0 });
    expect(workflow.inputs).toEqual({ topic: { type: 'text' } });
    expect(wires(workflow)).toEqual(['$inputs.topic>ask.topic', 'cut.value>join.a']);
  });
});

it('undoes one gesture at a time', () => {
  const label = (text: string) => edit((w) => updateNode(w, 'ask', { label: text }), 'label');
  const shown = () => findNode(currentWorkflow(), 'ask')?.label;
  openDocument('id', sample());
  label('a');
  label('ab');
  endGesture();
  label('abc');
  undo();
  expect(shown()).toBe('ab');
  undo();
  expect(currentWorkflow()).toEqual(sample());
  redo();
  label('x');
  redo();
  expect(shown()).toBe('x');
  undo();
  expect(shown()).toBe('ab');
});
