import { AFTER, nodeSchema, type Problem, RETRY_DEFAULTS, type WorkflowNode } from '@weir/core';
import type { ReactNode } from 'react';
import { useNodePorts } from '../editor/analysis-store.ts';
import { edit } from '../editor/document/document-store.ts';
import { updateNode } from '../editor/document/edit-nodes.ts';
import { Field } from '../ui/field.tsx';
import { Select } from '../ui/input.tsx';
import { NumberInput } from '../values/draft-input.tsx';
import { boundsOf, numberWithin } from './bounds.ts';
import { faultsOf } from './faults.ts';
import { useT } from './locales/index.ts';
import { patchedOrNone } from './patched-or-none.ts';

interface OptionProps {
  node: WorkflowNode;
  problems: Problem[];
}

const MS_PER_SECOND = 1000;

const setOption = ({ id }: WorkflowNode, patch: Partial<WorkflowNode>): void =>
  edit((workflow) => updateNode(workflow, id, patch), `${id}:${Object.keys(patch)}`);

export function EachOption({ node, problems }: OptionProps): ReactNode {
  const t = useT();
  const ports = useNodePorts(node.id)?.inputs.map(({ name }) => name) ?? [];
  const choices = new Set([...ports, node.each ?? AFTER].filter((name) => name !== AFTER));
  return (
    <div data-field="each">
      <Field label={t('each')} hint={t('eachHelp')} error={faultsOf(problems, 'each')[0]?.message}>
        <Select value={node.each ?? ''} onChange={({ target }) => setOption(node, { each: target.value || undefined })}>
          <option value="">{t('once')}</option>
          {[...choices].map((name) => (
            <option key={name} value={name}>
              {t('eachOf', { name })}
            </option>
          ))}
        </Select>
      </Field>
    </div>
  );
}

export function RetryOptions({ node }: OptionProps): ReactNode {
  const t = useT();
  const budget = (name: keyof typeof RETRY_DEFAULTS, unit = 1): ReactNode => (
    <Field label={t(name)} hint={t(`${name}Help`)}>
      <NumberInput
        value={node.retry?.[name]}
        placeholder={String(RETRY_DEFAULTS[name] / unit)}
        notation={numberWithin(boundsOf(nodeSchema, 'retry', name), unit)}
        onChange={(value) => setOption(node, { retry: patchedOrNone(node.retry, { [name]: value }) })}
      />
    </Field>
  );
  return (
    <div data-field="retry" className="flex flex-col gap-4">
      <div className="grid grid-cols-2 gap-3">
        {budget('contentAttempts')}
        {budget('transientAttempts')}
      </div>
      {budget('backoffMs', MS_PER_SECOND)}
    </div>
  );
}

export function TimeoutOption({ node }: OptionProps): ReactNode {
  const t = useT();
  const subject = node.kind.startsWith('AI_') ? 'call' : node.kind === 'CONTROL_NOOP' ? 'approval' : 'code';
  return (
    <div data-field="timeoutMs">
      <Field label={t('timeout')} hint={t(`timeoutHelp.${subject}`)}>
        <NumberInput
          value={node.timeoutMs}
          notation={numberWithin(boundsOf(nodeSchema, 'timeoutMs'), MS_PER_SECOND)}
          onChange={(timeoutMs) => setOption(node, { timeoutMs })}
        />
      </Field>
    </div>
  );
}

export function ExecutionOption({ node, problems }: OptionProps): ReactNode {
  const t = useT();
  return (
    <div data-field="execution">
      <Field label={t('execution')} hint={t('executionHelp')} error={faultsOf(problems, 'execution')[0]?.message}>
        <Select
          value={node.execution ?? ''}
          onChange={({ target }) =>
            setOption(node, { execution: (target.value || undefined) as WorkflowNode['execution'] })
          }
        >
          <option value="">{t('execution.automatic')}</option>
          <option value="inline">{t('execution.inline')}</option>
          <option value="external-async">{t('execution.external')}</option>
        </Select>
      </Field>
    </div>
  );
}
