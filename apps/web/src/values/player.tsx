import type { FileValue } from '@weir/core';
import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { artifactUrl, mediumOf } from './artifacts.ts';
import { useT } from './locales/index.ts';

interface PlayerProps {
  file: FileValue;
  label: string;
  /** Limits the size of an image or a video. */
  className?: string;
}

/** An image, or the browser's own player. Any other file shows nothing. */
export function Player({ file, label, className }: PlayerProps): ReactNode {
  const t = useT();
  const [brokenId, setBrokenId] = useState<string>();
  if (brokenId === file.id) return <p className="p-2.5 text-xs text-muted">{t('cannotShow')}</p>;

  const source = { src: artifactUrl(file), onError: () => setBrokenId(file.id) };
  const playable = { ...source, controls: true, preload: 'metadata', 'aria-label': label };
  const picture = clsx('w-full bg-sunken object-contain', className);
  switch (mediumOf(file)) {
    case 'image':
      return <img {...source} alt={label} loading="lazy" draggable={false} className={picture} />;
    case 'audio':
      return <audio {...playable} className="h-9 w-full" />;
    case 'video':
      return <video {...playable} playsInline className={picture} />;
    default:
      return null;
  }
}
