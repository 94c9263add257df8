import type { FileValue } from '@weir/core';
import { Download, FileText, Film, Image, Maximize2, Music } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { formatBytes } from '../ui/format.ts';
import { Tooltip } from '../ui/tooltip.tsx';
import { artifactUrl, mediumOf } from './artifacts.ts';
import { useT } from './locales/index.ts';
import { Player } from './player.tsx';

const ICONS = { image: Image, audio: Music, video: Film, file: FileText };

interface FileViewProps {
  file: FileValue;
  /** Stands in where the file has no name of its own. */
  name: string;
  actions?: ReactNode;
}

export function FileView({ file, name, actions }: FileViewProps): ReactNode {
  const t = useT();
  const [enlarged, setEnlarged] = useState(false);
  const medium = mediumOf(file);
  const Icon = ICONS[medium ?? 'file'];
  const label = file.name ?? name;
  return (
    <div className="min-w-0 overflow-hidden rounded-lg border bg-surface">
      {medium && (
        <div className={medium === 'audio' ? 'px-1.5 pt-1.5' : 'border-b'}>
          <Player file={file} label={label} className="max-h-56" />
        </div>
      )}
      <div className="flex h-9 items-center pr-1 pl-2.5">
        <Icon className="mr-2 text-faint" />
        <span className="truncate" title={file.mime}>
          {label}
        </span>
        <span className="mr-auto px-2 text-xs whitespace-nowrap text-muted">{formatBytes(file.size)}</span>
        {medium === 'image' && (
          <IconButton
            icon={Maximize2}
            size="sm"
            label={t('enlarge', { name: label })}
            onClick={() => setEnlarged(true)}
          />
        )}
        <Tooltip content={t('download')}>
          <a
            href={artifactUrl(file)}
            download={label}
            aria-label={t('downloadNamed', { name: label })}
            className="rounded-lg p-1.5 text-muted hover:bg-hover hover:text-ink"
          >
            <Download />
          </a>
        </Tooltip>
        {actions}
      </div>
      {enlarged && (
        <Dialog title={label} size="full" onClose={() => setEnlarged(false)}>
          <Player file={file} label={label} className="min-h-0 flex-1 rounded-lg" />
        </Dialog>
      )}
    </div>
  );
}
