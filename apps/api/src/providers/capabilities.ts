/**
 * What a provider can do. One method call is one ScenarioJob: at most one billable request, never repeated here.
 * Methods throw a `Failure`, or the signal's reason once it has aborted. Failures and evidence hold no secret;
 * results are as the provider gave them.
 */
import type { Readable } from 'node:stream';
import type { Capability } from '@weir/core';

export type { Capability };

export interface HttpExchange {
  kind: 'http';
  request: { method: string; url: string; headers: Record<string, string>; body?: string };
  /** Missing when no reply began. The body is what arrived, even if it was cut. */
  response?: { status: number; headers: Record<string, string>; body?: string };
}

export interface CommandExchange {
  kind: 'command';
  request: { argv: string[]; input?: string };
  pid?: number;
  response?: { exitCode: number | null; signal: string | null; stdout: string; stderr: string };
}

/** Evidence of one request. Bodies are capped in size, and binary or base64 data in them is summarised. */
export type Exchange = HttpExchange | CommandExchange;

export interface Call {
  /** The only deadline. Aborting closes the socket or ends the process tree. */
  signal: AbortSignal;
  /**
   * Told of each exchange as it starts, and of the same object again once it has ended, however it ended.
   * Keep them in a `Set`: a call may hold several, such as a reply and the download that it names.
   */
  record(exchange: Exchange): void;
}

export interface Usage {
  inputTokens?: number;
  /** The part of `inputTokens` that the provider read from its cache, at a lower price. */
  cachedInputTokens?: number;
  outputTokens?: number;
  characters?: number;
  seconds?: number;
}

export interface InputFile {
  mime: string;
  size: number;
  name?: string;
  /** A file on this machine. */
  path: string;
}

/** Unchecked: the caller makes sure that the bytes are the promised media. */
export interface MediaResult {
  bytes: Uint8Array;
  usage: Usage;
}

export interface Turn {
  role: 'user' | 'assistant';
  text: string;
}

export interface TextRequest {
  model: string;
  system?: string;
  messages: Turn[];
  /** Goes with the first message. */
  attachment?: InputFile;
  /** A JSON Schema. It always reaches the model, but nothing here checks the reply against it. */
  schema?: Record<string, unknown>;
  temperature?: number;
  topP?: number;
  maxTokens?: number;
  seed?: number;
  /** Asks for a stream. The deltas add up to the result's text. */
  onDelta?: (delta: string) => void;
}

export interface TextResult {
  text: string;
  finish: 'stop' | 'length' | 'filtered';
  usage: Usage;
}

export interface TextCapability {
  generate(request: TextRequest, call: Call): Promise<TextResult>;
}

export interface EmbedRequest {
  model: string;
  texts: string[];
}

export interface EmbedResult {
  /** One for each text, in order, all of one length. */
  vectors: number[][];
  usage: Usage;
}

export interface EmbedCapability {
  /** The most texts in one call. */
  maxInputs: number;
  embed(request: EmbedRequest, call: Call): Promise<EmbedResult>;
}

export interface ImageRequest {
  model: string;
  prompt: string;
  /** Such as `1024x1024`. */
  size?: string;
  seed?: number;
  /** A picture to start from. */
  image?: InputFile;
}

export interface ImageCapability {
  draw(request: ImageRequest, call: Call): Promise<MediaResult>;
}

export type AudioFormat = 'mp3' | 'wav' | 'opus' | 'aac' | 'flac';

export interface SpeechRequest {
  model: string;
  text: string;
  /** A preset, or the id of a voice made through `VoicesCapability`. */
  voice?: string;
  /** A provider with only one format gives that one. */
  format?: AudioFormat;
  speed?: number;
}

export interface SpeechCapability {
  /** The longest text in one call. */
  maxCharacters: number;
  speak(request: SpeechRequest, call: Call): Promise<MediaResult>;
}

export interface TranscriptRequest {
  model: string;
  audio: InputFile;
  language?: string;
}

export interface Segment {
  text: string;
  startSeconds: number;
  endSeconds: number;
}

export interface TranscriptResult {
  text: string;
  /** Empty when the provider gives no timings. */
  segments: Segment[];
  usage: Usage;
}

export interface TranscriptCapability {
  transcribe(request: TranscriptRequest, call: Call): Promise<TranscriptResult>;
}

export interface VoiceResult {
  /** The provider's id, to give as `SpeechRequest.voice`. */
  voiceId: string;
  /** The speech model that the voice works with. */
  model: string;
  usage: Usage;
}

/** In both requests, `model` is the speech model that will use the voice. */
export interface VoicesCapability {
  clone(request: { model: string; name: string; sample: InputFile }, call: Call): Promise<VoiceResult>;
  design(request: { model: string; name: string; description: string }, call: Call): Promise<VoiceResult>;
}

export interface VideoRequest {
  model: string;
  prompt: string;
  durationSeconds?: number;
  /** Such as `16:9`. */
  aspectRatio?: string;
  /** The first frame. */
  image?: InputFile;
}

/** Finds an outside task again, also after a restart. It holds no secret. */
export type TaskHandle = { id: string } & Record<string, string>;

export type TaskState =
  | { status: 'queued' }
  | { status: 'running'; percent?: number }
  /** `open` downloads the result, unchecked. It may be called again; a cut download ends in a transient Failure. */
  | { status: 'succeeded'; usage: Usage; open(call: Call): Promise<Readable> }
  | { status: 'failed'; reason: string }
  | { status: 'canceled' }
  | { status: 'expired' };

export interface TaskCapability<Request> {
  /**
   * Fails as transient only where no task can exist (429, 503, no connection). Where one may exist, it fails
   * with `SUBMISSION_UNKNOWN`. An abort throws the signal's reason, and leaves the task's fate unknown too.
   */
  submit(request: Request, call: Call): Promise<TaskHandle>;
  poll(handle: TaskHandle, call: Call): Promise<TaskState>;
  /** Asks the provider to stop. Does nothing where the provider has no way to. */
  cancel(handle: TaskHandle, call: Call): Promise<void>;
}

export interface ModelInfo {
  id: string;
  label?: string;
  /** Missing when the provider does not say. */
  capabilities?: Capability[];
}

/** An open connection. It has the members that `modeOf` promises for it. */
export interface Provider {
  text?: TextCapability;
  embed?: EmbedCapability;
  image?: ImageCapability;
  speech?: SpeechCapability;
  transcript?: TranscriptCapability;
  voices?: VoicesCapability;
  imageTask?: TaskCapability<ImageRequest>;
  videoTask?: TaskCapability<VideoRequest>;
  /** Costs nothing. */
  listModels(call: Call): Promise<ModelInfo[]>;
  /** Where the list of models may be public, so that it proves nothing about the key. Costs nothing. */
  checkKey?(call: Call): Promise<void>;
}
