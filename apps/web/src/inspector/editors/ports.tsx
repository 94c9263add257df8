import { AFTER, type ConfigOf, ELSE, type PortType } from '@weir/core';
import { ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { configOf } from '../../canvas/node-config.ts';
import { edit } from '../../editor/document/document-store.ts';
import { patchConfig } from '../../editor/document/edit-nodes.ts';
import { addPort, removeCase, removePort, renameCase, renamePort } from '../../editor/document/edit-ports.ts';
import { freshName } from '../../editor/document/records.ts';
import { IconButton } from '../../ui/button.tsx';
import { DraftError } from '../../values/draft-input.tsx';
import { CodeEditor } from '../code/code-editor.tsx';
import { currentInputShapes } from '../code/known.ts';
import { objectOf } from '../code/scope.ts';
import { conditionFault } from '../faults.ts';
import { useT } from '../locales/index.ts';
import { NameInput } from '../name-input.tsx';
import { ownLabel, Rows } from '../rows.tsx';
import { TypeSelect } from '../type-select.tsx';
import type { EditorProps } from './props.ts';

/** A merge's inputs, which are names, or a script's, which have types too. */
export function InputsEditor({ node, name: setting, onChange }: EditorProps): ReactNode {
  const t = useT();
  const { id } = node;
  const declared = configOf(node)[setting] as string[] | Record<string, PortType>;
  const types = Array.isArray(declared) ? undefined : declared;
  const names = Array.isArray(declared) ? declared : Object.keys(declared);
  return (
    <Rows
      items={names}
      addLabel={t('addInput')}
      removeLabel={(name) => t('remove', { name })}
      onAdd={() => edit((workflow) => addPort(workflow, id, 'value')?.workflow ?? workflow)}
      onRemove={(name) => edit((workflow) => removePort(workflow, id, name))}
    >
      {(name, index, remove) => (
        <div className="flex items-start gap-1.5">
          <NameInput
            {...ownLabel(t('inputName', { number: index + 1 }))}
            name={name}
            className="flex-1"
            isTaken={(wanted) => names.includes(wanted) || (wanted === AFTER && Boolean(types))}
            onRename={(newName) => edit((workflow) => renamePort(workflow, id, name, newName))}
          />
          {types && (
            <TypeSelect
              {...ownLabel(t('typeOf', { name }))}
              className="w-32"
              value={types[name] as PortType}
              onChange={(type) => onChange({ ...types, [name]: type })}
            />
          )}
          {remove}
        </div>
      )}
    </Rows>
  );
}

export function CasesEditor({ node, faults, onChange }: EditorProps): ReactNode {
  const t = useT();
  const { id } = node;
  const { cases } = configOf(node) as ConfigOf<'CONTROL_BRANCH'>;
  const names = cases.map(({ name }) => name);
  const setCases = (changed: typeof cases): void => edit((workflow) => patchConfig(workflow, id, { cases: changed }));
  return (
    <Rows
      boxed
      items={cases}
      addLabel={t('addCase')}
      removeLabel={({ name }) => t('remove', { name })}
      onAdd={() => setCases([...cases, { name: freshName('case', names), when: '' }])}
      onRemove={({ name }) => edit((workflow) => removeCase(workflow, id, name))}
    >
      {({ name, when }, index, remove) => (
        <>
          <div className="flex items-start">
            <NameInput
              {...ownLabel(t('caseName', { number: index + 1 }))}
              name={name}
              className="mr-1.5 flex-1"
              isTaken={(wanted) => wanted === ELSE || names.includes(wanted)}
              onRename={(newName) => edit((workflow) => renameCase(workflow, id, name, newName))}
            />
            {index > 0 && (
              <IconButton
                icon={ArrowUp}
                label={t('tryEarlier', { name })}
                onClick={() => setCases(cases.toSpliced(index, 1).toSpliced(index - 1, 0, { name, when }))}
              />
            )}
            {remove}
          </div>
          <CodeEditor
            syntax="javascript"
            size="line"
            label={t('conditionOf', { name })}
            placeholder="value > 0"
            value={when}
            invalid={Boolean(conditionFault(faults, index, when))}
            scope={() => objectOf(currentInputShapes(id))}
            onChange={(typed) => onChange(cases.with(index, { name, when: typed }))}
          />
          <DraftError error={conditionFault(faults, index, when)} />
        </>
      )}
    </Rows>
  );
}
