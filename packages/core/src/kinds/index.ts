import { aiEmbed } from './ai-embed.ts';
import { aiGenerate } from './ai-generate.ts';
import { aiImage } from './ai-image.ts';
import { aiStream } from './ai-stream.ts';
import { aiStt } from './ai-stt.ts';
import { aiTts } from './ai-tts.ts';
import { aiTtsCreateVoice } from './ai-tts-create-voice.ts';
import { aiTtsSynthesize } from './ai-tts-synthesize.ts';
import { aiVideo } from './ai-video.ts';
import { controlBranch } from './control-branch.ts';
import { controlMerge } from './control-merge.ts';
import { controlNoop } from './control-noop.ts';
import type { KindDefinition } from './definition.ts';
import { transformExtract } from './transform-extract.ts';
import { transformScript } from './transform-script.ts';
import { transformTemplate } from './transform-template.ts';

/** In palette order. */
const DEFINITIONS = {
  AI_GENERATE: aiGenerate,
  AI_STREAM: aiStream,
  AI_EMBED: aiEmbed,
  AI_IMAGE: aiImage,
  AI_VIDEO: aiVideo,
  AI_TTS: aiTts,
  AI_STT: aiStt,
  AI_TTS_CREATE_VOICE: aiTtsCreateVoice,
  AI_TTS_SYNTHESIZE: aiTtsSynthesize,
  TRANSFORM_EXTRACT: transformExtract,
  TRANSFORM_TEMPLATE: transformTemplate,
  TRANSFORM_SCRIPT: transformScript,
  CONTROL_BRANCH: controlBranch,
  CONTROL_MERGE: controlMerge,
  CONTROL_NOOP: controlNoop,
};

export type Kind = keyof typeof DEFINITIONS;

/** A kind's settings, with their defaults filled in. */
export type ConfigOf<K extends Kind> = (typeof DEFINITIONS)[K] extends KindDefinition<infer Config> ? Config : never;

export const KINDS = Object.keys(DEFINITIONS) as Kind[];

export const isKind = (text: string): text is Kind => Object.hasOwn(DEFINITIONS, text);

/** The definition with its config type erased, for code that treats all kinds alike. */
export const definitionOf = (kind: Kind): KindDefinition => DEFINITIONS[kind] as unknown as KindDefinition;
