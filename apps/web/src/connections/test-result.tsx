import type { UseMutationResult } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outputs } from '../api/client.ts';
import { errorMessage } from '../ui/error-message.ts';
import { Notice } from '../ui/states.tsx';
import { useT } from './locales/index.ts';

type Test = Pick<UseMutationResult<Outputs['connections']['test'], unknown>, 'data' | 'error'>;

export function TestResult({ test: { data, error } }: { test: Test }): ReactNode {
  const t = useT();
  if (error) return <Notice tone="danger">{errorMessage(error)}</Notice>;
  if (!data) return null;
  if (!data.ok) return <Notice tone="danger">{data.message}</Notice>;
  return (
    <p role="status" className="flex items-center gap-2 rounded-lg bg-ok-soft px-3 py-2 text-ok">
      <CircleCheck />
      {t('works', { count: data.models.length })}
    </p>
  );
}
