import { BASE_TYPES, listOf, type PortType } from '@weir/core';
import type { ComponentProps, ReactNode } from 'react';
import { Select } from '../ui/input.tsx';

const TYPES: PortType[] = [...BASE_TYPES, ...BASE_TYPES.map(listOf), 'list<list<text>>', 'list<list<json>>'];

interface TypeSelectProps extends Omit<ComponentProps<'select'>, 'onChange'> {
  value: PortType;
  onChange: (type: PortType) => void;
}

export function TypeSelect({ value, onChange, ...rest }: TypeSelectProps): ReactNode {
  return (
    <Select value={value} onChange={({ target }) => onChange(target.value as PortType)} {...rest}>
      {[...new Set([...TYPES, value])].map((type) => (
        <option key={type}>{type}</option>
      ))}
    </Select>
  );
}
