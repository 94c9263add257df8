import { activeFields, definitionOf, isKind, type Problem, type WorkflowNode } from '@weir/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { wireId } from '../canvas/ids.ts';
import { kindText } from '../canvas/kind-look.tsx';
import { configOf } from '../canvas/node-config.ts';
import { useNodeProblems } from '../editor/analysis-store.ts';
import { currentWorkflow, edit, useWorkflowNode } from '../editor/document/document-store.ts';
import { findNode, patchConfig, renameNode, updateNode } from '../editor/document/edit-nodes.ts';
import { disconnect } from '../editor/document/edit-wires.ts';
import { useLanguage } from '../i18n/language.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { Input } from '../ui/input.tsx';
import { Form, Section } from './form.tsx';
import { useT } from './locales/index.ts';
import { NameInput } from './name-input.tsx';
import { EachOption, ExecutionOption, RetryOptions, TimeoutOption } from './node-options.tsx';
import { Setting } from './setting.tsx';

const OPTIONS = ['each', 'execution', 'timeoutMs', 'retry'] as const;

export function NodeForm({ id }: { id: string }): ReactNode {
  const t = useT();
  const language = useLanguage();
  const node = useWorkflowNode(id);
  const problems = useNodeProblems(id);
  if (!node) return null;

  const definition = isKind(node.kind) ? definitionOf(node.kind) : undefined;
  const fields = definition ? activeFields(definition, configOf(node)) : [];
  const [main] = fields.find(([, { required }]) => required) ?? fields.find(([name]) => name !== 'model') ?? [];
  const settings = (advanced: boolean): ReactNode =>
    fields
      .filter(([, field]) => Boolean(field.advanced) === advanced)
      .map(([name, { editor }]) => (
        <Setting key={name} node={node} name={name} editor={editor} problems={problems} main={name === main} />
      ));

  const advanced = [...OPTIONS, ...fields.filter(([, field]) => field.advanced).map(([name]) => name)];
  const placed = [...OPTIONS, ...fields.map(([name]) => name)];
  const changed = advanced.filter((name) => name in node || name in (node.config ?? {})).length;
  const family = definition?.family;
  const options = { node, problems };
  return (
    <Form>
      <p className="text-xs text-muted">{kindText(node.kind, language).help}</p>
      <Names node={node} />
      {settings(false)}
      <OtherProblems node={node} problems={problems.filter(({ field = '' }) => !placed.includes(field))} />
      {(node.kind !== 'CONTROL_MERGE' || changed > 0) && (
        <Section
          title={t('advanced')}
          open={problems.some(({ field = '' }) => advanced.includes(field))}
          note={changed > 0 && <Badge>{t('changed', { count: changed })}</Badge>}
        >
          {(family !== 'control' || node.each !== undefined) && <EachOption {...options} />}
          {settings(true)}
          {family === 'ai' && <RetryOptions {...options} />}
          <TimeoutOption {...options} />
          {(family === 'ai' || node.execution) && <ExecutionOption {...options} />}
        </Section>
      )}
    </Form>
  );
}

function Names({ node: { id, label } }: { node: WorkflowNode }): ReactNode {
  const t = useT();
  return (
    <div className="grid grid-cols-2 gap-3">
      <div data-field="label">
        <Field label={t('label')}>
          <Input
            value={label ?? ''}
            placeholder={id}
            autoComplete="off"
            onChange={({ target }) =>
              edit((workflow) => updateNode(workflow, id, { label: target.value || undefined }), `${id}:label`)
            }
          />
        </Field>
      </div>
      <div data-field="id">
        <Field label={t('id')}>
          <NameInput
            name={id}
            isTaken={(wanted) => Boolean(findNode(currentWorkflow(), wanted))}
            onRename={(newId) => edit((workflow) => renameNode(workflow, id, newId))}
          />
        </Field>
      </div>
    </div>
  );
}

/** Problems that have no field here: of wires, and of settings that an imported file has and the kind does not. */
function OtherProblems({ node, problems }: { node: WorkflowNode; problems: Problem[] }): ReactNode {
  const t = useT();
  if (problems.length === 0) return null;
  return (
    <ul
      aria-label={t('problems')}
      className="flex flex-col gap-1.5 rounded-lg bg-warn-soft px-2.5 py-2 text-xs text-warn"
    >
      {problems.map(({ message, field, path, edge }) => (
        <li key={message + path} data-field={field} className="flex gap-1.5">
          <CircleAlert className="mt-px size-3.5" />
          <span className="min-w-0 flex-1 wrap-break-word">{message}</span>
          {edge && (
            <Button size="sm" onClick={() => edit((workflow) => disconnect(workflow, [wireId(edge)]))}>
              {t('removeWire')}
            </Button>
          )}
          {field !== undefined && (
            <Button
              size="sm"
              onClick={() => edit((workflow) => patchConfig(workflow, node.id, { [field]: undefined }))}
            >
              {t('removeSetting')}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
