import { join } from 'node:path';
import type { Environment } from '../environment.ts';
import { SetupError } from '../refusal.ts';
import { type Blobs, folderBlobs } from './blobs.ts';

export const tempDirOf = (dataDir: string): string => join(dataDir, 'tmp');

export const localBlobs = (dataDir: string): Blobs => folderBlobs(join(dataDir, 'artifacts'));

/** An S3-compatible store where one is set, else the data folder. */
export async function openBlobs(dataDir: string, env: Environment): Promise<Blobs> {
  const { WEIR_S3_URL: url, WEIR_S3_ACCESS_KEY_ID: accessKeyId, WEIR_S3_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!url) return localBlobs(dataDir);
  if (!accessKeyId || !secretAccessKey) {
    throw new SetupError('WEIR_S3_URL needs WEIR_S3_ACCESS_KEY_ID and WEIR_S3_SECRET_ACCESS_KEY.');
  }
  const { openS3Blobs } = await import('./s3-blobs.ts');
  return openS3Blobs({ url, region: env.WEIR_S3_REGION, accessKeyId, secretAccessKey }, join(dataDir, 'copies'));
}
