import { definitionOf, type Family, INPUTS_ID, isKind, type Kind } from '@weir/core';
import clsx from 'clsx';
import {
  AudioLines,
  Braces,
  CircleHelp,
  Clapperboard,
  FileSearch,
  Fingerprint,
  Image,
  LogIn,
  LogOut,
  type LucideIcon,
  Merge,
  MessageSquareText,
  Mic,
  ScatterChart,
  Sparkles,
  Split,
  SquareCode,
  UserCheck,
  Volume2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Language } from '../i18n/language.ts';
import { TONES, type Tone } from '../ui/badge.tsx';
import { OUTPUTS_ID } from './ids.ts';
import { kindsZhCN } from './locales/kinds.zh-CN.ts';

const ICONS: Record<Kind | typeof INPUTS_ID | typeof OUTPUTS_ID, LucideIcon> = {
  AI_GENERATE: Sparkles,
  AI_STREAM: MessageSquareText,
  AI_EMBED: ScatterChart,
  AI_IMAGE: Image,
  AI_VIDEO: Clapperboard,
  AI_TTS: Volume2,
  AI_STT: Mic,
  AI_TTS_CREATE_VOICE: Fingerprint,
  AI_TTS_SYNTHESIZE: AudioLines,
  TRANSFORM_EXTRACT: FileSearch,
  TRANSFORM_TEMPLATE: Braces,
  TRANSFORM_SCRIPT: SquareCode,
  CONTROL_BRANCH: Split,
  CONTROL_MERGE: Merge,
  CONTROL_NOOP: UserCheck,
  [INPUTS_ID]: LogIn,
  [OUTPUTS_ID]: LogOut,
};

const FAMILY_TONES: Record<Family, Tone> = { ai: 'violet', transform: 'accent', control: 'warn' };

export const kindTone = (kind: string): Tone => (isKind(kind) ? FAMILY_TONES[definitionOf(kind).family] : 'neutral');

/** A kind's name and what it does, in the reader's language. */
export function kindText(kind: string, language: Language): { label: string; help: string } {
  if (!isKind(kind)) return { label: kind, help: '' };
  return language === 'en' ? definitionOf(kind) : kindsZhCN[kind];
}

/** The tinted tile of a kind, or of the terminal `$inputs` or `$outputs`. */
export function KindIcon({ kind, className = 'size-7' }: { kind: string; className?: string }): ReactNode {
  const Icon = Object.hasOwn(ICONS, kind) ? ICONS[kind as Kind] : CircleHelp;
  // These two icons are drawn flowing upwards, and the canvas flows to the right.
  const turned = kind === 'CONTROL_BRANCH' || kind === 'CONTROL_MERGE';
  return (
    <span className={clsx('grid shrink-0 place-items-center rounded-lg', TONES[kindTone(kind)], className)}>
      <Icon className={clsx(turned && 'rotate-90')} />
    </span>
  );
}
