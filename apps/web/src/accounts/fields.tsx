import type { ComponentProps, ReactNode } from 'react';
import { ROLES, type Role } from '../../../api/src/accounts/actor.ts';
import { Field } from '../ui/field.tsx';
import { Input, Select } from '../ui/input.tsx';
import { useT } from './locales/index.ts';

export interface ValueProps<Value = string> {
  value: Value;
  onChange: (value: Value) => void;
}

interface TextFieldProps extends ValueProps, Omit<ComponentProps<'input'>, keyof ValueProps> {
  label: string;
  hint?: string;
}

export function TextField({ label, hint, onChange, ...input }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <Input required onChange={(event) => onChange(event.target.value)} {...input} />
    </Field>
  );
}

export function NameField(props: ValueProps): ReactNode {
  return <TextField label={useT()('name')} autoComplete="name" maxLength={100} {...props} />;
}

export function EmailField(props: ValueProps & { hint?: string }): ReactNode {
  return <TextField label={useT()('email')} type="email" autoComplete="username" {...props} />;
}

export function PasswordField(props: ValueProps & { label: string }): ReactNode {
  return <TextField type="password" autoComplete="current-password" {...props} />;
}

export function NewPasswordField(props: ValueProps & { label: string }): ReactNode {
  return (
    <TextField type="password" autoComplete="new-password" minLength={10} hint={useT()('passwordHint')} {...props} />
  );
}

export function RoleSelect({
  onChange,
  ...select
}: ValueProps<Role> & { 'aria-label'?: string; disabled?: boolean }): ReactNode {
  const t = useT();
  return (
    <Select onChange={(event) => onChange(event.target.value as Role)} {...select}>
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {t(`role.${role}`)}
        </option>
      ))}
    </Select>
  );
}

export function RoleField(props: ValueProps<Role>): ReactNode {
  const t = useT();
  return (
    <Field label={t('role')} hint={t(`may.${props.value}`)}>
      <RoleSelect {...props} />
    </Field>
  );
}
