import { Zap } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { useT } from './locales/index.ts';

const TriggersDialog = lazy(async () => ({ default: (await import('./triggers-dialog.tsx')).TriggersDialog }));

export function TriggersButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Zap} label={useT()('triggers')} onClick={() => setOpen(true)} />
      <Suspense>{open && <TriggersDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
