import { Code } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { useT } from './locales/index.ts';

const UseDialog = lazy(async () => ({ default: (await import('./use-dialog.tsx')).UseDialog }));

export function UseButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" icon={Code} onClick={() => setOpen(true)}>
        {useT()('use')}
      </Button>
      <Suspense>{open && <UseDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
