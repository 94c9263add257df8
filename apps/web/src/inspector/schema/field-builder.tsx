import type { ReactNode } from 'react';
import { freshName, patched } from '../../editor/document/records.ts';
import { Input, Select } from '../../ui/input.tsx';
import { Checkbox } from '../../ui/toggle.tsx';
import { type Notation, useDraft } from '../../values/draft.ts';
import { DraftError } from '../../values/draft-input.tsx';
import { textOf } from '../editors/props.ts';
import { t, useT } from '../locales/index.ts';
import { NameInput } from '../name-input.tsx';
import { ownLabel, Rows } from '../rows.tsx';
import {
  FIELD_TYPES,
  type FieldType,
  fieldsOf,
  fieldTypeOf,
  itemsOf,
  requiredOf,
  type Schema,
  withField,
  withFieldRenamed,
  withoutField,
  withRequired,
  withType,
} from './schema.ts';

interface PartProps {
  /** What this part of the schema is called, for screen readers. */
  name: string;
  schema: Schema;
  onChange: (schema: Schema) => void;
}

/** Edits a schema as rows of fields. It changes only the keywords that it shows. */
export function FieldBuilder({ schema, onChange }: Omit<PartProps, 'name'>): ReactNode {
  const t = useT();
  const root = { name: t('theReply'), schema, onChange };
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center gap-2">
        <span className="text-muted">{t('replyIs')}</span>
        <TypeOf {...root} />
      </div>
      <Contents {...root} />
    </div>
  );
}

function TypeOf({ name, schema, onChange }: PartProps): ReactNode {
  const t = useT();
  const type = fieldTypeOf(schema);
  return (
    <Select
      {...ownLabel(t('typeOf', { name }))}
      className="w-36 shrink-0"
      value={type}
      onChange={({ target }) => onChange(withType(schema, target.value as FieldType))}
    >
      {[...new Set([...FIELD_TYPES, type])].map((option) => (
        <option key={option} value={option}>
          {t(`type.${option}`)}
        </option>
      ))}
    </Select>
  );
}

/** What a type has beside its name: fields, items or choices. */
function Contents({ name, schema, onChange }: PartProps): ReactNode {
  const t = useT();
  const type = fieldTypeOf(schema);
  if (type === 'object') return <Fields name={name} schema={schema} onChange={onChange} />;
  if (type === 'choice') return <Choices name={name} schema={schema} onChange={onChange} />;
  if (type !== 'array') return null;
  const items = {
    name: t('itemsOf', { name }),
    schema: itemsOf(schema),
    onChange: (changed: Schema) => onChange({ ...schema, items: changed }),
  };
  return (
    <>
      <div className="flex items-center gap-2">
        <span className="text-muted">{t('eachItemIs')}</span>
        <TypeOf {...items} />
      </div>
      <Contents {...items} />
    </>
  );
}

function Fields({ schema, onChange }: PartProps): ReactNode {
  const t = useT();
  const fields = fieldsOf(schema);
  const names = fields.map(([name]) => name);
  function add(): void {
    const name = freshName('field', names);
    onChange(withRequired(withField(schema, name, withType({}, 'string')), name, true));
  }
  return (
    <Rows
      items={fields}
      addLabel={t('addField')}
      removeLabel={([name]) => t('remove', { name })}
      onAdd={add}
      onRemove={([name]) => onChange(withoutField(schema, name))}
    >
      {([name, field], index, remove) => {
        const part = { name, schema: field, onChange: (changed: Schema) => onChange(withField(schema, name, changed)) };
        return (
          <>
            <div className="flex items-start gap-1.5">
              <NameInput
                {...ownLabel(t('fieldName', { number: index + 1 }))}
                free
                name={name}
                className="w-36 shrink-0"
                isTaken={(wanted) => names.includes(wanted)}
                onRename={(newName) => onChange(withFieldRenamed(schema, name, newName))}
              />
              <TypeOf {...part} />
              <Input
                {...ownLabel(t('descriptionOf', { name }))}
                placeholder={t('fieldDescription')}
                value={textOf(field.description)}
                onChange={({ target }) => part.onChange(patched(field, { description: target.value || undefined }))}
              />
              <Checkbox
                label={t('required')}
                className="h-8 shrink-0 pl-1.5 text-xs"
                checked={requiredOf(schema).includes(name)}
                onCheckedChange={(required) => onChange(withRequired(schema, name, required))}
              />
              {remove}
            </div>
            <div className="my-1.5 ml-3 flex flex-col gap-1.5 border-l-2 pl-3 empty:hidden">
              <Contents {...part} />
            </div>
          </>
        );
      }}
    </Rows>
  );
}

const CHOICES: Notation<unknown[]> = {
  print: (choices) => choices.join(', '),
  parse(text) {
    const choices = new Set(
      text
        .split(/[,，、]/)
        .map((choice) => choice.trim())
        .filter(Boolean),
    );
    if (choices.size === 0) throw new Error(t('choicesHint'));
    return [...choices];
  },
};

function Choices({ name, schema, onChange }: PartProps): ReactNode {
  const t = useT();
  const { text, error, type } = useDraft(schema.enum ?? [], CHOICES, (choices) =>
    onChange({ ...schema, enum: choices }),
  );
  return (
    <>
      <Input {...ownLabel(t('choicesOf', { name }))} value={text} onChange={({ target }) => type(target.value)} />
      {error ? <DraftError error={error} /> : <p className="text-xs text-muted">{t('choicesHint')}</p>}
    </>
  );
}
