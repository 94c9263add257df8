import { definitionOf, type FieldEditor, type Kind, type Problem, type WorkflowNode } from '@weir/core';
import type { ComponentType, ReactNode } from 'react';
import { edit } from '../editor/document/document-store.ts';
import { setConfig } from '../editor/document/edit-ports.ts';
import { useLanguage } from '../i18n/language.ts';
import { Field } from '../ui/field.tsx';
import { boundsOf } from './bounds.ts';
import { ChecksEditor } from './editors/checks.tsx';
import { JsonPathEditor, RegexEditor, ScriptEditor, TemplateEditor } from './editors/code.tsx';
import { CasesEditor, InputsEditor } from './editors/ports.tsx';
import type { EditorProps } from './editors/props.ts';
import {
  DistinctEditor,
  LineEditor,
  ModelEditor,
  NumberEditor,
  PortTypeEditor,
  SelectEditor,
} from './editors/simple.tsx';
import { faultsOf, faultText } from './faults.ts';
import { fieldText } from './locales/fields.ts';
import { SchemaEditor } from './schema/schema-editor.tsx';

const EDITORS: Record<FieldEditor, ComponentType<EditorProps>> = {
  line: LineEditor,
  number: NumberEditor,
  select: SelectEditor,
  model: ModelEditor,
  'port-type': PortTypeEditor,
  template: TemplateEditor,
  script: ScriptEditor,
  jsonpath: JsonPathEditor,
  regex: RegexEditor,
  'json-schema': SchemaEditor,
  checks: ChecksEditor,
  distinct: DistinctEditor,
  cases: CasesEditor,
  'port-names': InputsEditor,
  'typed-inputs': InputsEditor,
};

interface SettingProps {
  node: WorkflowNode;
  name: string;
  editor: FieldEditor;
  problems: Problem[];
  main: boolean;
}

/** One setting of a node, drawn from its kind's definition. */
export function Setting({ node, name, editor, problems, main }: SettingProps): ReactNode {
  const kind = node.kind as Kind;
  const { label, help } = fieldText(kind, name, useLanguage());
  const faults = faultsOf(problems, name);
  // A row shows the fault of its own condition.
  const error = faults
    .filter(({ path }) => path[1] !== 'when')
    .map(faultText)
    .join(' ');
  const Editor = EDITORS[editor];
  return (
    <div data-field={name} data-main={main || undefined}>
      <Field label={label} hint={help} error={error}>
        <Editor
          node={node}
          name={name}
          label={label}
          value={node.config?.[name]}
          bounds={boundsOf(definitionOf(kind).config, name)}
          faults={faults}
          main={main}
          onChange={(value) =>
            edit((workflow) => setConfig(workflow, node.id, { [name]: value }), `${node.id}.${name}`)
          }
        />
      </Field>
    </div>
  );
}
