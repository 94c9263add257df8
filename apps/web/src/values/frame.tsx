import { Copy, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button.tsx';
import { download } from '../ui/download.ts';
import { useT as useUiT } from '../ui/locales/index.ts';
import { toast, toastError } from '../ui/toast.tsx';
import { useT } from './locales/index.ts';
import { ScrollBox } from './scroll-box.tsx';

interface FrameProps {
  /** A few words on what is shown: its length, say. */
  summary: ReactNode;
  fileName: string;
  /** Called only to copy or download, since a large value is slow to print. */
  content: () => string | Promise<string>;
  tools?: ReactNode;
  children: ReactNode;
}

/** The box around a text or JSON value, with its Copy and Download. */
export function Frame({ summary, fileName, content, tools, children }: FrameProps): ReactNode {
  const t = useT();
  const ui = useUiT();
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(await content());
    toast(ui('copied'));
  }
  const save = async (): Promise<void> => download(fileName, new Blob([await content()]));
  return (
    <div className="min-w-0 rounded-lg border bg-surface">
      <ScrollBox className="flex max-h-80 flex-col gap-1 rounded-t-lg px-2.5 py-2">{children}</ScrollBox>
      <div className="flex items-center border-t pr-0.5 pl-2.5">
        <span className="min-w-0 flex-1 truncate text-xs text-muted">{summary}</span>
        {tools}
        <IconButton icon={Copy} size="sm" label={ui('copy')} onClick={() => copy().catch(toastError)} />
        <IconButton icon={Download} size="sm" label={t('download')} onClick={() => save().catch(toastError)} />
      </div>
    </div>
  );
}
