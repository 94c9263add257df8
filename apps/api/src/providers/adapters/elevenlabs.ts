import { z } from 'zod';
import type {
  AudioFormat,
  Call,
  Provider,
  SpeechCapability,
  TranscriptCapability,
  VoicesCapability,
} from '../capabilities.ts';
import { refusal } from '../failures.ts';
import { type Account, HttpClient } from '../http/client.ts';
import { asPath } from '../http/path.ts';
import { uploadOf } from '../input-file.ts';

/** The best of each format that every plan may use. */
const OUTPUT_FORMATS: Partial<Record<AudioFormat, string>> = {
  mp3: 'mp3_44100_128',
  wav: 'wav_24000',
  opus: 'opus_48000_128',
};

const voiceSchema = z.object({ voice_id: z.string().min(1) });
const voicesSchema = z.object({ voices: z.array(voiceSchema.extend({ name: z.string() })) });
const previewSchema = z.object({ generated_voice_id: z.string() });
const previewsSchema = z.object({ previews: z.tuple([previewSchema], previewSchema) });
const transcriptSchema = z.object({
  text: z.string(),
  words: z
    .array(z.object({ text: z.string(), type: z.string(), start: z.number().nullish(), end: z.number().nullish() }))
    .nullish(),
});
const modelsSchema = z.array(
  z.object({ model_id: z.string(), name: z.string().nullish(), can_do_text_to_speech: z.boolean().nullish() }),
);

/** People know a voice by its name, and the API only by its id, which is 20 letters and digits. */
async function voiceIdOf(http: HttpClient, voice: string | undefined, call: Call): Promise<string> {
  if (voice && /^[\w-]{20,}$/.test(voice)) return voice;
  const { voices } = await http.json({ url: '/voices' }, voicesSchema, call);
  const wanted = voice?.toLowerCase();
  // The library's names go on to describe the voice, as in "Sarah - Mature, Reassuring".
  const found = voices.find(({ voice_id, name }) => {
    const lowered = name.toLowerCase();
    return !wanted || voice_id === voice || lowered === wanted || lowered.startsWith(`${wanted} - `);
  });
  if (found) return found.voice_id;
  const names = voices.slice(0, 10).map(({ name }) => name.split(' - ')[0]);
  const remedy = names.length > 0 ? `Give a voice's id, or a name such as ${names.join(', ')}.` : 'Add one there.';
  throw refusal(`The ElevenLabs account has no voice${voice ? ` named "${voice}"` : ''}. ${remedy}`);
}

const speech = (http: HttpClient): SpeechCapability => ({
  maxCharacters: 5000,
  async speak({ model, text, voice, format = 'mp3', speed }, call) {
    const outputFormat = OUTPUT_FORMATS[format];
    if (!outputFormat) throw refusal(`ElevenLabs cannot make ${format}. Choose mp3, wav or opus.`);
    const voiceId = asPath(await voiceIdOf(http, voice, call), 'voice');
    const json = { text, model_id: model, voice_settings: speed && { speed } };
    const reply = await http.send({ url: `/text-to-speech/${voiceId}?output_format=${outputFormat}`, json }, call);
    return { bytes: await reply.media(), usage: { characters: text.length } };
  },
});

const transcripts = (http: HttpClient): TranscriptCapability => ({
  async transcribe({ model, audio, language }, call) {
    const form = { model_id: model, language_code: language, file: await uploadOf(audio) };
    const { text, words } = await http.json({ url: '/speech-to-text', form }, transcriptSchema, call);
    const segments = (words ?? [])
      .filter(({ type }) => type !== 'spacing')
      .map((word) => ({ text: word.text, startSeconds: word.start ?? 0, endSeconds: word.end ?? 0 }));
    return { text, segments, usage: { seconds: segments.at(-1)?.endSeconds } };
  },
});

const voices = (http: HttpClient): VoicesCapability => ({
  async clone({ model, name, sample }, call) {
    const form = { name, files: await uploadOf(sample) };
    const { voice_id } = await http.json({ url: '/voices/add', form }, voiceSchema, call);
    return { voiceId: voice_id, model, usage: {} };
  },
  /** Designing is paid for and gives previews. Keeping one of them as a voice is a second, free request. */
  async design({ model, name, description: voice_description }, call) {
    const design = { url: '/text-to-voice/design', json: { voice_description, auto_generate_text: true } };
    const [preview] = (await http.json(design, previewsSchema, call)).previews;
    const keep = { url: '/text-to-voice', json: { voice_name: name, voice_description, ...preview } };
    const { voice_id } = await http.json(keep, voiceSchema, call);
    return { voiceId: voice_id, model, usage: {} };
  },
});

export function open(account: Account): Provider {
  const http = new HttpClient(account, { header: 'xi-api-key' });
  return {
    speech: speech(http),
    transcript: transcripts(http),
    voices: voices(http),
    async listModels(call) {
      const models = await http.json({ url: '/models' }, modelsSchema, call);
      return models
        .filter(({ can_do_text_to_speech }) => can_do_text_to_speech)
        .map(({ model_id, name }) => ({ id: model_id, label: name ?? undefined, capabilities: ['speech', 'voices'] }));
    },
  };
}
