import { useNavigate } from '@tanstack/react-router';
import { Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCan } from '../accounts/session.ts';
import { MenuItem } from '../ui/menu.tsx';
import { useT } from './locales/index.ts';

/** The way from a workflow's menu to a batch of it. */
export function RunBatchItem(search: { workflowId: string; draft?: boolean }): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  if (!useCan('operator')) return null;
  return (
    <MenuItem icon={Rows3} onSelect={() => navigate({ to: '/batches/new', search })}>
      {t('runBatch')}
    </MenuItem>
  );
}
