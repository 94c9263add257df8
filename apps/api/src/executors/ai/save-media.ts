import type { FileValue } from '@weir/core';
import type { Bytes } from '../../artifacts/artifacts.ts';
import type { Medium } from '../../artifacts/media-type.ts';
import { Failure } from '../../failure.ts';
import { Refusal } from '../../refusal.ts';
import { isDiskFull } from '../../store/unavailable.ts';
import type { Attempt } from '../attempt.ts';

/** Copies a reply into the artifact store. Bytes that are not the promised medium are a rejected reply. */
export async function saveMedia({ services }: Attempt, promised: Medium, bytes: Bytes): Promise<FileValue> {
  try {
    return await services.artifacts.save(bytes, { promised });
  } catch (error) {
    if (error instanceof Refusal) throw new Failure('TOO_LARGE', error.message);
    if (isDiskFull(error)) throw new Failure('DISK_FULL', 'The disk is full. Free some space, then retry the run.');
    throw error;
  }
}
