import { INPUTS_ID, misfit, parsePortRef, portRef, type Workflow, type WorkflowInput } from '@weir/core';
import type { ReactNode } from 'react';
import { useAnalysis, useProblems } from '../editor/analysis-store.ts';
import { edit, useDocument } from '../editor/document/document-store.ts';
import {
  removeInput,
  removeOutput,
  renameInput,
  renameOutput,
  setInput,
  setOutput,
} from '../editor/document/edit-terminals.ts';
import { freshName } from '../editor/document/records.ts';
import { Field } from '../ui/field.tsx';
import { Input, Select } from '../ui/input.tsx';
import { Checkbox } from '../ui/toggle.tsx';
import { DraftError } from '../values/draft-input.tsx';
import { emptyValueOf, ValueInput } from '../values/value-input.tsx';
import { Form } from './form.tsx';
import { useT } from './locales/index.ts';
import { NameInput } from './name-input.tsx';
import { Rows } from './rows.tsx';
import { TypeSelect } from './type-select.tsx';

function useTerminalProblem(terminal: 'inputs' | 'outputs'): (name: string) => string | undefined {
  const problems = useProblems();
  return (name) => problems.find(({ path }) => path[0] === terminal && path[1] === name)?.message;
}

export function InputsForm(): ReactNode {
  const t = useT();
  const inputs = useDocument(({ workflow }) => workflow.inputs) ?? {};
  const problemOf = useTerminalProblem('inputs');
  const names = Object.keys(inputs);
  return (
    <Form>
      <p className="text-xs text-muted">{t('inputsHelp')}</p>
      <Rows
        boxed
        items={Object.entries(inputs)}
        addLabel={t('addInput')}
        removeLabel={([name]) => t('remove', { name })}
        onAdd={() => edit((workflow) => setInput(workflow, freshName('input', names), { type: 'text' }))}
        onRemove={([name]) => edit((workflow) => removeInput(workflow, name))}
      >
        {([name, input], index, remove) => {
          const change = (patch: Partial<WorkflowInput>): void =>
            edit(
              (workflow) => setInput(workflow, name, { ...input, ...patch }),
              `${INPUTS_ID}.${name}.${Object.keys(patch)}`,
            );
          return (
            <div data-field={name} className="flex flex-col gap-2">
              <div className="flex items-start gap-1.5">
                <NameInput
                  aria-label={t('inputName', { number: index + 1 })}
                  name={name}
                  className="flex-1"
                  isTaken={(wanted) => names.includes(wanted)}
                  onRename={(newName) => edit((workflow) => renameInput(workflow, name, newName))}
                />
                <TypeSelect
                  aria-label={t('typeOf', { name })}
                  className="w-28"
                  value={input.type}
                  onChange={(type) => change({ type, ...(misfit(type, input.default) && { default: undefined }) })}
                />
                {remove}
              </div>
              <Input
                aria-label={t('descriptionOf', { name })}
                placeholder={t('inputDescription')}
                value={input.description ?? ''}
                onChange={({ target }) => change({ description: target.value || undefined })}
              />
              <Field
                label={t('default')}
                error={problemOf(name)}
                aside={
                  <Checkbox
                    label={t('required')}
                    className="text-xs text-muted"
                    checked={input.default === undefined}
                    disabled={input.default === undefined && emptyValueOf(input.type) === undefined}
                    onCheckedChange={(required) => change({ default: required ? undefined : emptyValueOf(input.type) })}
                  />
                }
              >
                <ValueInput
                  key={input.type}
                  type={input.type}
                  value={input.default}
                  onChange={(value) => change({ default: value })}
                />
              </Field>
            </div>
          );
        }}
      </Rows>
    </Form>
  );
}

export function OutputsForm(): ReactNode {
  const t = useT();
  const { inputs = {}, outputs = {} }: Workflow = useDocument(({ workflow }) => workflow);
  const ports = useAnalysis((analysis) => analysis.ports);
  const problemOf = useTerminalProblem('outputs');
  const names = Object.keys(outputs);
  const sources = [
    ...Object.keys(inputs).map((name) => portRef(INPUTS_ID, name)),
    ...[...ports].flatMap(([id, node]) => node.outputs.map(({ name }) => portRef(id, name))),
  ];
  function add(): void {
    const used = Object.values(outputs);
    const from = sources.findLast((source) => !used.includes(source)) ?? (sources[0] as string);
    edit((workflow) => setOutput(workflow, freshName(parsePortRef(from).port, names), from));
  }
  return (
    <Form>
      <p className="text-xs text-muted">{t(sources.length > 0 ? 'outputsHelp' : 'outputsNeedNode')}</p>
      {sources.length + names.length > 0 && (
        <Rows
          items={Object.entries(outputs)}
          addLabel={t('addOutput')}
          removeLabel={([name]) => t('remove', { name })}
          onAdd={() => sources.length > 0 && add()}
          onRemove={([name]) => edit((workflow) => removeOutput(workflow, name))}
        >
          {([name, from], index, remove) => (
            <div data-field={name} className="flex flex-col gap-1">
              <div className="flex items-start gap-1.5">
                <NameInput
                  aria-label={t('outputName', { number: index + 1 })}
                  name={name}
                  className="w-28"
                  isTaken={(wanted) => names.includes(wanted)}
                  onRename={(newName) => edit((workflow) => renameOutput(workflow, name, newName))}
                />
                <Select
                  aria-label={t('sourceOf', { name })}
                  aria-invalid={Boolean(problemOf(name))}
                  className="min-w-0 flex-1"
                  value={from}
                  onChange={({ target }) => edit((workflow) => setOutput(workflow, name, target.value))}
                >
                  {[...new Set([...sources, from])].map((source) => (
                    <option key={source}>{source}</option>
                  ))}
                </Select>
                {remove}
              </div>
              <DraftError error={problemOf(name)} />
            </div>
          )}
        </Rows>
      )}
    </Form>
  );
}
