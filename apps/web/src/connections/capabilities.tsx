import type { Capability } from '@weir/core';
import { AudioLines, Binary, Captions, Image, type LucideIcon, MicVocal, Type, Video } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { useT } from './locales/index.ts';

const ICONS: Record<Capability, LucideIcon> = {
  text: Type,
  embed: Binary,
  image: Image,
  speech: AudioLines,
  transcript: Captions,
  video: Video,
  voices: MicVocal,
};

export function useCapabilityLabel(): (capability: Capability) => string {
  const t = useT();
  return (capability) => t(`capability.${capability}`);
}

export function CapabilityBadge({ capability }: { capability: Capability }): ReactNode {
  return <Badge icon={ICONS[capability]}>{useCapabilityLabel()(capability)}</Badge>;
}
