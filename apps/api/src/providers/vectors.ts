import { rejection } from '../failure.ts';

/** The vectors, provided that there is one for each text and that they can be compared. */
export function checkedVectors(vectors: number[][], texts: string[]): number[][] {
  if (vectors.length !== texts.length) {
    throw rejection(`The provider gave ${vectors.length} vectors for ${texts.length} texts. Choose another model.`);
  }
  const dimensions = vectors[0]?.length;
  if (vectors.some(({ length }) => length === 0 || length !== dimensions)) {
    throw rejection('The provider gave empty vectors, or vectors of different lengths. Choose an embedding model.');
  }
  return vectors;
}
