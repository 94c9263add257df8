import { type BaseType, baseTypeOf, type PortType } from '@weir/core';
import type { ReactNode } from 'react';

const COLORS: Record<BaseType | 'any', string> = {
  text: 'light-dark(#2b8fc9, #5cb4e6)',
  number: 'light-dark(#5b6ee1, #8f9df5)',
  boolean: 'light-dark(#c2566f, #e88aa0)',
  json: 'light-dark(#c4861a, #e0ad4e)',
  embedding: 'light-dark(#8a5fd6, #b396ee)',
  file: 'light-dark(#8f7358, #bfa286)',
  image: 'light-dark(#3d9a50, #6cc780)',
  audio: 'light-dark(#db6a34, #f0956a)',
  video: 'light-dark(#cc4fa8, #e887cb)',
  voice: 'light-dark(#14988f, #4fccc2)',
  any: 'var(--color-faint)',
};

/** A list has the colour of its items. */
export const portColor = (type: PortType | 'any'): string => COLORS[type === 'any' ? type : baseTypeOf(type)];

/** A type's name beside its colour. */
export function TypeTag({ type }: { type: PortType | 'any' }): ReactNode {
  return (
    <span className="inline-flex shrink-0 items-center gap-1 font-mono text-[11px] text-muted">
      <span className="size-2 rounded-full" style={{ background: portColor(type) }} />
      {type}
    </span>
  );
}
