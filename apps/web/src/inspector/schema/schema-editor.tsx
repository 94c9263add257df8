import { isRecord } from '@weir/core';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../../ui/tabs.tsx';
import { JSON_NOTATION, type Notation, useDraft } from '../../values/draft.ts';
import { DraftError } from '../../values/draft-input.tsx';
import { CodeEditor } from '../code/code-editor.tsx';
import type { EditorProps } from '../editors/props.ts';
import { faultText } from '../faults.ts';
import { t, useT } from '../locales/index.ts';
import { FieldBuilder } from './field-builder.tsx';
import { fieldsOf, fieldTypeOf, type Schema, schemaOfExamples, withType } from './schema.ts';

const FIELDS_LISTED = 6;
const BLANK = withType({}, 'object');

const SCHEMA_NOTATION: Notation<Schema | undefined> = {
  print: JSON_NOTATION.print,
  parse(text) {
    const schema = JSON_NOTATION.parse(text);
    if (schema !== undefined && !isRecord(schema)) throw new Error(t('schemaNotObject'));
    return schema;
  },
};

/** A summary of the schema, which opens the builder: the panel is too narrow for nested rows. */
export function SchemaEditor({ node, label, value, faults, onChange }: EditorProps): ReactNode {
  const t = useT();
  const [open, setOpen] = useState(false);
  const [tab, setTab] = useState('fields');
  const schema: Schema | undefined = isRecord(value) ? value : undefined;
  const close = (): void => setOpen(false);
  function takeExample(example: unknown): void {
    onChange(schemaOfExamples([example]));
    setTab('fields');
  }
  return (
    <>
      {schema && <Summary schema={schema} />}
      <div className="flex gap-1.5">
        <Button size="sm" icon={schema ? Pencil : Plus} onClick={() => setOpen(true)}>
          {t(schema ? 'editSchema' : 'addSchema')}
        </Button>
        {value !== undefined && (
          <Button size="sm" variant="ghost" icon={Trash2} onClick={() => onChange(undefined)}>
            {t('removeSchema')}
          </Button>
        )}
      </div>
      {open && (
        <Dialog
          title={`${label} · ${node.label ?? node.id}`}
          description={t('schemaHelp')}
          size="lg"
          onClose={close}
          footer={<Button onClick={close}>{t('done')}</Button>}
        >
          <Tabs value={tab} onValueChange={setTab} className="flex min-h-72 shrink-0 flex-col gap-4">
            <TabList>
              <Tab value="fields">{t('fromFields')}</Tab>
              <Tab value="example">{t('fromExample')}</Tab>
              <Tab value="json">JSON</Tab>
            </TabList>
            <TabPanel value="fields" tabIndex={-1}>
              <FieldBuilder schema={schema ?? BLANK} onChange={onChange} />
            </TabPanel>
            <TabPanel value="example" tabIndex={-1}>
              <FromExample replaces={Boolean(schema)} onTake={takeExample} />
            </TabPanel>
            <TabPanel value="json" tabIndex={-1}>
              <AsJson schema={schema} onChange={onChange} />
            </TabPanel>
          </Tabs>
          <DraftError error={faults.map(faultText).join(' ')} />
        </Dialog>
      )}
    </>
  );
}

function Summary({ schema }: { schema: Schema }): ReactNode {
  const t = useT();
  const fields = fieldsOf(schema);
  const rows: typeof fields = fields.length > 0 ? fields.slice(0, FIELDS_LISTED) : [[t('theReply'), schema]];
  return (
    <ul className="rounded-lg border bg-page px-2.5 py-1.5 text-xs leading-5">
      {rows.map(([name, field]) => (
        <li key={name} className="flex justify-between gap-3">
          <span className="truncate font-mono">{name}</span>
          <span className="shrink-0 text-muted">{t(`type.${fieldTypeOf(field)}`)}</span>
        </li>
      ))}
      {fields.length > FIELDS_LISTED && (
        <li className="text-muted">{t('andMore', { count: fields.length - FIELDS_LISTED })}</li>
      )}
    </ul>
  );
}

function FromExample({ replaces, onTake }: { replaces: boolean; onTake: (example: unknown) => void }): ReactNode {
  const t = useT();
  const [example, setExample] = useState<unknown>();
  const { text, error, type } = useDraft(example, JSON_NOTATION, setExample);
  return (
    <div className="flex flex-col items-start gap-2">
      <p className="text-muted">{t('exampleHelp')}</p>
      <CodeEditor
        syntax="json"
        label={t('example')}
        placeholder='{ "title": "Tides", "tags": ["sea"], "score": 4 }'
        value={text}
        invalid={Boolean(error)}
        onChange={type}
      />
      <DraftError error={error} />
      <Button variant="primary" disabled={example === undefined || Boolean(error)} onClick={() => onTake(example)}>
        {t(replaces ? 'replaceSchema' : 'makeSchema')}
      </Button>
    </div>
  );
}

function AsJson({ schema, onChange }: { schema?: Schema; onChange: (schema?: Schema) => void }): ReactNode {
  const t = useT();
  const { text, error, type } = useDraft(schema, SCHEMA_NOTATION, onChange);
  return (
    <div className="flex flex-col gap-2">
      <CodeEditor
        syntax="json"
        label="JSON Schema"
        placeholder='{ "type": "object" }'
        value={text}
        invalid={Boolean(error)}
        onChange={type}
      />
      <DraftError error={error && t('notApplied', { cause: error })} />
    </div>
  );
}
