import { type FileValue, fileValueSchema } from '@weir/core';
import { t } from './locales/index.ts';

const ARTIFACTS = '/api/v1/artifacts';

export const artifactUrl = ({ id }: { id: string }): string => `${ARTIFACTS}/${encodeURIComponent(id)}`;

export const asFile = (value: unknown): FileValue | undefined =>
  typeof value === 'object' && value !== null && 'sha256' in value ? fileValueSchema.safeParse(value).data : undefined;

/** The rest of a file value that is an id alone, as an input's default may be, from the headers of its first byte. */
export async function lookUpFile(id: string): Promise<FileValue | null> {
  const { ok, headers } = await fetch(artifactUrl({ id }), { headers: { range: 'bytes=0-0' } });
  if (!ok) return null;
  const name = /filename="([^"?]+)"/.exec(headers.get('content-disposition') ?? '')?.[1];
  const size = Number(headers.get('content-range')?.split('/')[1]);
  return { id, name, size, mime: headers.get('content-type') ?? '', sha256: '' };
}

export type Medium = 'image' | 'audio' | 'video';

export const mediumOf = ({ mime }: FileValue): Medium | undefined =>
  /^(image|audio|video)\//.exec(mime)?.[1] as Medium | undefined;

/** Sends a file to the artifact store. `fetch` reports no upload progress, hence the older interface. */
export function upload(file: File, signal: AbortSignal, onProgress: (share: number) => void): Promise<FileValue> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', `${ARTIFACTS}?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader('Content-Type', file.type || 'application/octet-stream');
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      const stored = asFile(request.response);
      if (stored) resolve(stored);
      else reject(new Error(request.response?.message ?? t('uploadFailed', { name: file.name })));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
