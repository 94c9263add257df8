import { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { describeFile, describeMedia, describeText } from '../evidence.ts';
import { refusal } from '../failures.ts';
import type { Redact } from '../redact.ts';
import { networkFailure } from './classify.ts';

const MAX_KEPT_MEGABYTES = 128;

/** Enough of a download to keep an error page that came in its place. */
const DOWNLOAD_SAMPLE_BYTES = 64 * 1024;

interface ReplyOptions {
  url: URL;
  signal: AbortSignal;
  redact: Redact;
  /** Called once, with the body as evidence. */
  onEnd(body: string): void;
}

/** A reply whose body is still to come. Read it to its end, or close it. */
export class Reply {
  readonly url: URL;
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly #options: ReplyOptions;
  readonly #body: Readable;
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #kept: Buffer[] = [];
  #size = 0;
  #use: 'text' | 'media' | 'download' = 'text';
  #closed = false;

  constructor({ statusCode, headers, body }: Dispatcher.ResponseData, options: ReplyOptions) {
    this.url = options.url;
    this.status = statusCode;
    this.headers = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)]));
    this.#options = options;
    // The next read reports an error. Until then it must not count as unhandled.
    this.#body = body.on('error', () => {});
    this.#chunks = body[Symbol.asyncIterator]();
  }

  /** The next piece of the body, or null at its end. */
  async read(): Promise<Buffer | null> {
    const { done, value } = await this.#chunks.next().catch((error: unknown) => {
      this.close();
      this.#options.signal.throwIfAborted();
      throw networkFailure(this.url, error);
    });
    if (done) {
      this.close();
      return null;
    }
    this.#size += value.length;
    if (this.#use === 'download' && this.#size > DOWNLOAD_SAMPLE_BYTES) return value;
    this.#kept.push(value);
    if (this.#size <= MAX_KEPT_MEGABYTES * 1024 * 1024) return value;
    this.close();
    throw refusal(`${this.url.host} sent more than ${MAX_KEPT_MEGABYTES} MB in one reply. Ask for less at a time.`);
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.#whole());
  }

  media(): Promise<Buffer> {
    this.#use = 'media';
    return this.#whole();
  }

  /** The body at any size, in constant memory. */
  stream(): Readable {
    this.#use = 'download';
    const stream: Readable = new Readable({
      read: () => {
        this.read().then(
          (chunk) => stream.push(chunk),
          (error: Error) => stream.destroy(error),
        );
      },
      destroy: (error, done) => {
        this.close();
        done(error);
      },
    });
    return stream;
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#body.destroy();
    this.#options.onEnd(this.#describe());
  }

  async #whole(): Promise<Buffer> {
    while (await this.read());
    return Buffer.concat(this.#kept);
  }

  #describe(): string {
    const { redact } = this.#options;
    const mime = this.headers['content-type'];
    const kept = Buffer.concat(this.#kept);
    if (this.#use === 'text') return describeText(kept.toString(), redact);
    return kept.length < this.#size ? describeFile(this.#size, mime) : describeMedia(kept, mime, redact);
  }
}
