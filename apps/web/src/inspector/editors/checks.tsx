import type { ConfigOf } from '@weir/core';
import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { configOf } from '../../canvas/node-config.ts';
import { edit } from '../../editor/document/document-store.ts';
import { patchConfig } from '../../editor/document/edit-nodes.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/input.tsx';
import { DraftError } from '../../values/draft-input.tsx';
import { CodeEditor } from '../code/code-editor.tsx';
import { currentInputShapes } from '../code/known.ts';
import { objectOf } from '../code/scope.ts';
import { conditionFault } from '../faults.ts';
import { useT } from '../locales/index.ts';
import { ownLabel, Rows } from '../rows.tsx';
import { CheckTrial } from './check-trial.tsx';
import type { EditorProps } from './props.ts';

export function ChecksEditor({ node, faults, onChange }: EditorProps): ReactNode {
  const t = useT();
  const [trying, setTrying] = useState(false);
  const { checks, schema } = configOf(node) as ConfigOf<'AI_GENERATE'>;
  const setChecks = (changed: typeof checks): void =>
    edit((workflow) => patchConfig(workflow, node.id, { checks: changed.length > 0 ? changed : undefined }));
  const canTry = checks.length > 0 || schema !== undefined;
  return (
    <>
      <Rows
        boxed
        items={checks}
        addLabel={t('addCheck')}
        removeLabel={(_, index) => t('removeCheck', { number: index + 1 })}
        onAdd={() => setChecks([...checks, { when: '', message: '' }])}
        onRemove={(_, index) => setChecks(checks.toSpliced(index, 1))}
        actions={
          canTry && (
            <Button
              size="sm"
              variant="ghost"
              icon={FlaskConical}
              aria-pressed={trying}
              onClick={() => setTrying(!trying)}
            >
              {t('tryChecks')}
            </Button>
          )
        }
      >
        {({ when, message }, index, remove) => (
          <>
            <div className="flex items-start gap-1">
              <CodeEditor
                syntax="javascript"
                size="line"
                label={t('checkCondition', { number: index + 1 })}
                placeholder={t('suchAs', { example: schema ? 'output.score >= 0' : 'output.length < 280' })}
                value={when}
                invalid={Boolean(conditionFault(faults, index, when))}
                scope={() =>
                  objectOf({ output: schema ?? { type: 'string' }, inputs: objectOf(currentInputShapes(node.id)) })
                }
                onChange={(typed) => onChange(checks.with(index, { when: typed, message }))}
              />
              {remove}
            </div>
            <DraftError error={conditionFault(faults, index, when)} />
            <Input
              {...ownLabel(t('checkMessage', { number: index + 1 }))}
              placeholder={t('checkMessageHint')}
              value={message}
              onChange={({ target }) => onChange(checks.with(index, { when, message: target.value }))}
            />
          </>
        )}
      </Rows>
      {trying && canTry && <CheckTrial id={node.id} checks={checks} schema={schema} />}
    </>
  );
}
