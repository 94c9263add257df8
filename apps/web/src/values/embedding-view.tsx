import type { EmbeddingValue } from '@weir/core';
import type { ReactNode } from 'react';
import { Frame } from './frame.tsx';
import { useT } from './locales/index.ts';
import { usePaged } from './paged.tsx';

const FIRST_CHUNKS = 5;
const BARS = 64;

export function EmbeddingView({ embedding, name }: { embedding: EmbeddingValue; name: string }): ReactNode {
  const t = useT();
  const { model, dimensions, texts, vectors } = embedding;
  const { shown, more } = usePaged(vectors.length, FIRST_CHUNKS);
  return (
    <Frame summary={model} fileName={`${name}.json`} content={() => JSON.stringify(embedding)}>
      <p className="font-medium">{t('vectors', { count: vectors.length, dimensions })}</p>
      {vectors.slice(0, shown).map((vector, index) => (
        <div key={index} className="flex items-center gap-2 text-xs text-muted">
          <Fingerprint vector={vector} />
          <span className="truncate">{texts[index]?.slice(0, 200)}</span>
        </div>
      ))}
      {more}
    </Frame>
  );
}

/** The first dimensions as bars, so that like vectors look alike. */
function Fingerprint({ vector }: { vector: number[] }): ReactNode {
  const start = vector.slice(0, BARS);
  const peak = Math.max(...start.map(Math.abs)) || 1;
  const bars = start.map((part, index) => `M${index + 0.5} 0V${-part / peak}`).join('');
  return (
    <svg
      aria-hidden
      viewBox={`0 -1 ${start.length} 2`}
      preserveAspectRatio="none"
      className="h-5 w-24 shrink-0 stroke-accent"
    >
      <path d={`M0 0H${start.length}`} strokeWidth={0.1} className="stroke-line-strong" />
      <path d={bars} strokeWidth={0.7} />
    </svg>
  );
}
