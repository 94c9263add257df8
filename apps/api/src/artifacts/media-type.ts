export type Medium = 'image' | 'audio' | 'video';

const UNKNOWN = 'application/octet-stream';

/** The first bytes of these do not tell a recording from a film. */
const SOUND_OR_FILM = ['video/webm', 'video/mp4'];

export const isMedia = (mime: string): boolean => /^(image|audio|video)\//.test(mime);

/** A file's type. Its bytes decide; a claim counts only where they say nothing, and never makes a file media. */
export async function mediaTypeOf(path: string, claimed = UNKNOWN): Promise<string> {
  const { fileTypeFromFile } = await import('file-type');
  const found = (await fileTypeFromFile(path).catch(() => undefined))?.mime.split(';')[0];
  const claim = /^[\w.+-]+\/[\w.+-]+/.exec(claimed.toLowerCase())?.[0] ?? UNKNOWN;
  if (!found) return isMedia(claim) ? UNKNOWN : claim;
  // The byte order mark of UTF-16 text reads as the start of an MPEG audio frame.
  if (found === 'audio/mpeg' && claim.startsWith('text/')) return claim;
  return claim.startsWith('audio/') && SOUND_OR_FILM.includes(found) ? found.replace('video', 'audio') : found;
}
