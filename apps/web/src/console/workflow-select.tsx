import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { Select } from '../ui/input.tsx';
import { useT } from './locales/index.ts';

interface WorkflowSelectProps {
  value: string | undefined;
  onChange: (workflowId: string | undefined) => void;
}

export function WorkflowSelect({ value, onChange }: WorkflowSelectProps): ReactNode {
  const t = useT();
  const workflows = useQuery(trpc.workflows.list.queryOptions()).data?.workflows;
  const isListed = value === undefined || workflows?.some(({ id }) => id === value);
  return (
    <Select
      aria-label={t('workflow')}
      className="w-48"
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value || undefined)}
    >
      <option value="">{t('anyWorkflow')}</option>
      {!isListed && <option value={value}>{workflows ? t('deletedWorkflow') : '…'}</option>}
      {workflows?.map(({ id, name }) => (
        <option key={id} value={id}>
          {name || t('untitled')}
        </option>
      ))}
    </Select>
  );
}
