import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, rename, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { causeOf } from '@weir/core';
import { AwsV4Signer } from 'aws4fetch';
import { type Dispatcher, request } from 'undici';
import { SetupError } from '../refusal.ts';
import type { Blobs } from './blobs.ts';
import { removeStale } from './stale-files.ts';

export interface Bucket {
  /** The bucket's address, and any prefix: `https://host/bucket/prefix` or `https://bucket.host/prefix`. */
  url: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
}

/** A local copy that nothing has asked for in this long is removed. */
const KEEP_COPIES_MS = 3_600_000;

type Method = 'GET' | 'PUT' | 'DELETE';

/** Blobs in an S3-compatible store. One PUT takes 5 GB, more than any artifact, so there are no multipart uploads. */
export async function openS3Blobs({ url, ...credentials }: Bucket, copiesDir: string): Promise<Blobs> {
  async function send(method: Method, key: string, headers = {}, body?: Dispatcher.RequestOptions['body']) {
    const signer = new AwsV4Signer({
      ...credentials,
      service: 's3',
      url: `${url.replace(/\/$/, '')}/${key}`,
      method,
      headers,
    });
    const signed = await signer.sign();
    const reply = await request(signed.url, { method, headers: Object.fromEntries(signed.headers), body });
    if (reply.statusCode < 300) return reply.body;
    const code = /<Code>(\w+)</.exec(await reply.body.text())?.[1] ?? 'no code';
    throw new Error(`the S3 store answered ${method} with ${reply.statusCode} (${code})`);
  }

  const read: Blobs['read'] = (sha256, range) =>
    send('GET', sha256, range && { range: `bytes=${range.start}-${range.end}` });

  await send('PUT', 'write-check', {}, 'Weir writes this at each start.').then(
    (body) => body.dump(),
    (error) =>
      Promise.reject(
        new SetupError(`WEIR_S3_URL cannot be written to: ${causeOf(error)}. Check the bucket and its keys.`),
      ),
  );

  return {
    read,
    async put(sha256, file) {
      // The store checks the bytes against the signed hash.
      const headers = { 'x-amz-content-sha256': sha256, 'content-length': String((await stat(file)).size) };
      await (await send('PUT', sha256, headers, createReadStream(file))).dump();
    },
    async localPath(sha256) {
      const copy = join(copiesDir, sha256);
      await utimes(copy, new Date(), new Date()).catch(async () => {
        await mkdir(copiesDir, { recursive: true });
        await removeStale(copiesDir, KEEP_COPIES_MS);
        const partial = join(copiesDir, randomUUID());
        await pipeline(await read(sha256), createWriteStream(partial));
        await rename(partial, copy);
      });
      return copy;
    },
    remove: async (sha256) => (await send('DELETE', sha256)).dump(),
  };
}
