import { type Budget, budgetSchema } from '@weir/core';
import type { ReactNode } from 'react';
import { edit, useDocument } from '../editor/document/document-store.ts';
import { updateWorkflow } from '../editor/document/edit-nodes.ts';
import { Field } from '../ui/field.tsx';
import { Textarea } from '../ui/input.tsx';
import { NumberInput } from '../values/draft-input.tsx';
import { boundsOf, numberWithin } from './bounds.ts';
import { Form, Section } from './form.tsx';
import { useT } from './locales/index.ts';
import { patchedOrNone } from './patched-or-none.ts';

const LIMITED = Object.keys(budgetSchema.shape) as (keyof Budget)[];

export function WorkflowForm(): ReactNode {
  const t = useT();
  const description = useDocument(({ workflow }) => workflow.description);
  const budget = useDocument(({ workflow }) => workflow.budget);
  return (
    <Form>
      <div data-field="description" data-main>
        <Field label={t('description')} hint={t('descriptionHelp')}>
          <Textarea
            value={description ?? ''}
            onChange={({ target }) =>
              edit((workflow) => updateWorkflow(workflow, { description: target.value || undefined }), 'description')
            }
          />
        </Field>
      </div>
      <Section title={t('budget')} open>
        <div data-field="budget" className="grid grid-cols-3 gap-2">
          {LIMITED.map((name) => (
            <Field key={name} label={t(`budget.${name}`)}>
              <NumberInput
                value={budget?.[name]}
                placeholder={t('noLimit')}
                notation={numberWithin(boundsOf(budgetSchema, name))}
                onChange={(value) =>
                  edit(
                    (workflow) => updateWorkflow(workflow, { budget: patchedOrNone(budget, { [name]: value }) }),
                    `budget.${name}`,
                  )
                }
              />
            </Field>
          ))}
          <p className="col-span-3 text-xs text-muted">{t('budgetHelp')}</p>
        </div>
      </Section>
    </Form>
  );
}
