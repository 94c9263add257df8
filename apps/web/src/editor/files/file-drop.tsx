import { FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';

/** Opens the browser's file chooser. */
export function chooseFile(onFile: (file: File) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json,application/json' });
  input.onchange = () => input.files?.[0] && onFile(input.files[0]);
  input.click();
}

/** Takes a file that is dropped anywhere on the page, except where a form may want it. */
export function FileDrop({ label, onFile }: { label: string; onFile: (file: File) => void }): ReactNode {
  const [isOver, setIsOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    const target = event.target as Element;
    if (!event.dataTransfer?.types.includes('Files')) return;
    const isOurs = !event.defaultPrevented && !target.closest?.('[role=dialog], [data-inspector]');
    // Left to itself, the browser would leave Weir to show the file.
    if (!target.matches?.('input[type=file]')) event.preventDefault();
    setIsOver(isOurs && event.type === 'dragover');
    const [file] = event.dataTransfer.files;
    if (isOurs && file && event.type === 'drop') onFile(file);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, (event) => handle(event), listening);
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setIsOver(false), listening);
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="pointer-events-none fixed inset-3 z-40 grid place-items-center rounded-2xl border-2 border-dashed border-accent bg-accent-soft/85">
      <p className="flex items-center gap-2 text-base font-semibold text-accent">
        <FileUp className="size-5" />
        {label}
      </p>
    </div>
  );
}
