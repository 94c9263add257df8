import { misfit, type Values, type Workflow } from '@weir/core';
import { FlaskConical, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { TypeTag } from '../canvas/port-look.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { useT as useUiT } from '../ui/locales/index.ts';
import { focusWithin } from '../values/focus-within.ts';
import { ValueInput } from '../values/value-input.tsx';
import { withoutDefaults } from './inputs.ts';
import { useT } from './locales/index.ts';

interface RunFormProps {
  workflow: Workflow;
  dryRun: boolean;
  /** What it opens with, in place of the defaults. */
  values: Values;
  busy?: boolean;
  /** Gets the values that differ from the defaults. */
  onSubmit: (values: Values) => void;
  onClose: (values: Values) => void;
}

/** Asks for a workflow's inputs. */
export function RunForm({ workflow, dryRun, values: given, busy, onSubmit, onClose }: RunFormProps): ReactNode {
  const t = useT();
  const ui = useUiT();
  const inputs = Object.entries(workflow.inputs ?? {});
  const [values, setValues] = useState(given);
  const [checked, setChecked] = useState(false);
  const [body, setBody] = useState<HTMLElement | null>(null);
  // Left to itself, the dialog may focus the button that removes a file.
  useEffect(() => focusWithin(body), [body]);
  const changed = withoutDefaults(workflow, values);

  const fields = inputs.map(([name, input]) => {
    const value = Object.hasOwn(values, name) ? values[name] : input.default;
    // A default is the validator's to judge, and a file's may be an id alone.
    const found = value !== input.default && misfit(input.type, value);
    const fault = value === undefined ? t('inputMissing') : found && t('inputMisfit', { type: input.type, found });
    return { ...input, name, value, fault };
  });

  function submit(): void {
    flushSync(() => setChecked(true));
    if (fields.some(({ fault }) => fault)) focusWithin(body);
    else onSubmit(changed);
  }

  const footer = (
    <>
      {Object.keys(changed).length > 0 && inputs.some(([, input]) => input.default !== undefined) && (
        <Button variant="ghost" className="mr-auto -ml-3" onClick={() => setValues({})}>
          {t('useDefaults')}
        </Button>
      )}
      <Button onClick={() => onClose(changed)}>{ui('cancel')}</Button>
      <Button type="submit" variant="primary" icon={dryRun ? FlaskConical : Play} busy={busy}>
        {t(dryRun ? 'dryRun' : 'run')}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t(dryRun ? 'dryRunNamed' : 'runNamed', { name: workflow.name })}
      description={dryRun && t('dryRunNote')}
      size="md"
      footer={footer}
      onSubmit={submit}
      onClose={() => onClose(changed)}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the form's own button */}
      <div
        ref={setBody}
        className="flex flex-col gap-4"
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          event.currentTarget.closest('form')?.requestSubmit();
        }}
      >
        {fields.map(({ name, type, description, value, fault }) => (
          <Field key={name} label={name} hint={description} error={checked && fault} aside={<TypeTag type={type} />}>
            <ValueInput
              type={type}
              value={value}
              onChange={(typed) => setValues((old) => ({ ...old, [name]: typed }))}
            />
          </Field>
        ))}
      </div>
    </Dialog>
  );
}
