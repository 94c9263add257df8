import { useMutation } from '@tanstack/react-query';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCan } from '../accounts/session.ts';
import { trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { toastError } from '../ui/toast.tsx';
import { useT } from './locales/index.ts';
import type { RunView } from './run-view.ts';

export function ApprovalButtons({ run, id, size }: { run: RunView; id: string; size?: 'sm' }): ReactNode {
  const t = useT();
  const { mutate, isPending } = useMutation(trpc.runs.approve.mutationOptions({ onError: toastError }));
  const answer = (approve: boolean): void => mutate({ id: run.facts.id, node: id, approve });
  const mayAnswer = useCan('operator');
  const look = { size, disabled: !mayAnswer || isPending || run.rewound };
  return (
    <div className="grid max-w-80 grid-cols-2 gap-1.5">
      <Button {...look} variant="primary" icon={Check} onClick={() => answer(true)}>
        {t('approve')}
      </Button>
      <Button {...look} icon={X} onClick={() => answer(false)}>
        {t('deny')}
      </Button>
    </div>
  );
}
