import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { useT } from './locales/index.ts';
import { toast, toastError } from './toast.tsx';

export function CopyButton({ text, label }: { text: string; label?: string }): ReactNode {
  const t = useT();
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    toast(t('copied'));
  }
  return <IconButton icon={Copy} size="sm" label={label ?? t('copy')} onClick={() => copy().catch(toastError)} />;
}
