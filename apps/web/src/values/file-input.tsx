import { skipToken, useQuery } from '@tanstack/react-query';
import { type FileValue, LIMITS, misfit, type PortType } from '@weir/core';
import clsx from 'clsx';
import { FileText, Upload, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { useFieldControl } from '../ui/field.tsx';
import { formatBytes } from '../ui/format.ts';
import { asFile, lookUpFile, type Medium, upload } from './artifacts.ts';
import { DraftError } from './draft-input.tsx';
import { FileView } from './file-view.tsx';
import { useT } from './locales/index.ts';

interface FileInputProps {
  type: Extract<PortType, 'file' | Medium>;
  /** File values, or `{ id }` alone. */
  files: unknown[];
  multiple?: boolean;
  onChange: (files: unknown[]) => void;
}

export function FileInput({ type, files, multiple, onChange }: FileInputProps): ReactNode {
  const t = useT();
  const control = useFieldControl();
  const [sending, setSending] = useState<{ name: string; share: number }>();
  const [error, setError] = useState<string>();
  const [hovered, setHovered] = useState(false);
  const transfer = useRef<AbortController>(undefined);
  // An upload takes a while, and the form may have changed by its end.
  const latest = useRef({ files, onChange });
  latest.current = { files, onChange };
  useEffect(() => () => transfer.current?.abort(), []);

  async function sendOne(file: File, signal: AbortSignal): Promise<FileValue> {
    const { name, size } = file;
    if (size > LIMITS.fileBytes) throw new Error(t('tooLarge', { name, size: formatBytes(size) }));
    setSending({ name, share: 0 });
    const stored = await upload(file, signal, (share) => setSending({ name, share }));
    // The server has looked at the bytes, which a file's name may belie.
    if (type !== 'file' && misfit(type, stored)) throw new Error(t(`wrong.${type}`, { name }));
    return stored;
  }

  async function send(chosen: File[]): Promise<void> {
    transfer.current = new AbortController();
    const { signal } = transfer.current;
    const added: FileValue[] = [];
    setError(undefined);
    try {
      for (const file of multiple ? chosen : chosen.slice(0, 1)) added.push(await sendOne(file, signal));
    } catch (thrown) {
      if (!signal.aborted) setError(errorMessage(thrown));
    }
    setSending(undefined);
    if (added.length > 0) latest.current.onChange(multiple ? [...latest.current.files, ...added] : added);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dropping is a shortcut for the file input inside
    <div
      className="flex min-w-0 flex-col gap-1.5"
      onDragOver={(event) => {
        event.preventDefault();
        event.stopPropagation();
        setHovered(true);
      }}
      onDragLeave={() => setHovered(false)}
      onDrop={(event) => {
        event.preventDefault();
        // The page would take the file for a workflow to import.
        event.stopPropagation();
        setHovered(false);
        if (!sending) void send([...event.dataTransfer.files]);
      }}
    >
      {files.map((file, index) => (
        <ChosenFile key={index} value={file} onRemove={() => onChange(files.toSpliced(index, 1))} />
      ))}
      <div
        className={clsx(
          'relative flex items-center justify-center gap-2 rounded-lg border border-dashed px-3 text-muted focus-within:border-accent focus-within:ring-2 focus-within:ring-accent/25 hover:border-accent',
          files.length > 0 ? 'h-8 text-xs' : 'h-14',
          hovered ? 'border-accent bg-accent-soft' : 'border-line-strong',
        )}
      >
        <input
          {...control}
          type="file"
          title=""
          multiple={multiple}
          accept={type === 'file' ? undefined : `${type}/*`}
          ref={(input) => input?.setCustomValidity(sending ? t('stillUploading') : '')}
          className={clsx('absolute inset-0 size-full cursor-pointer opacity-0', sending && 'pointer-events-none')}
          onChange={({ target }) => {
            if (!sending) void send([...(target.files ?? [])]);
            target.value = '';
          }}
        />
        {sending ? (
          <>
            <span className="truncate">{sending.name}</span>
            <progress aria-label={t('uploading', sending)} value={sending.share} className="min-w-16 flex-1" />
            <IconButton icon={X} size="sm" label={t('cancelUpload')} onClick={() => transfer.current?.abort()} />
          </>
        ) : (
          <>
            <Upload />
            {t(`drop.${multiple ? 'many' : files.length > 0 ? 'another' : type}`)}
          </>
        )}
      </div>
      <DraftError error={error} />
    </div>
  );
}

function ChosenFile({ value, onRemove }: { value: unknown; onRemove: () => void }): ReactNode {
  const t = useT();
  const whole = asFile(value);
  const id = String((value as { id?: unknown } | null)?.id);
  const { data: found } = useQuery({ queryKey: ['file', id], queryFn: whole ? skipToken : () => lookUpFile(id) });
  const file = whole ?? found;
  const name = file?.name ?? t(file === null ? 'missingFile' : 'keptFile');
  const remove = <IconButton icon={X} size="sm" label={t('removeFile', { name })} onClick={onRemove} />;
  if (file) return <FileView file={file} name={name} actions={remove} />;
  return (
    <div className="flex h-9 items-center gap-2 rounded-lg border bg-surface pr-1 pl-2.5">
      <FileText className="text-faint" />
      <span className="flex-1 truncate">{name}</span>
      {remove}
    </div>
  );
}
