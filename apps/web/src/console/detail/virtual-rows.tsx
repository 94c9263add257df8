import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';
import { ScrollBox } from '../../values/scroll-box.tsx';

const ROW_PIXELS = 28;

interface VirtualRowsProps {
  label: string;
  count: number;
  /** A row to bring into view whenever this changes. */
  reveal?: number;
  children: (index: number) => ReactNode;
}

/** A list of any length that draws only the rows in view. It fills its parent. */
export function VirtualRows({ label, count, reveal = -1, children }: VirtualRowsProps): ReactNode {
  const box = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 8,
  });
  useEffect(() => {
    if (reveal >= 0) rows.scrollToIndex(reveal);
  }, [rows, reveal]);
  return (
    <ScrollBox ref={box} aria-label={label} className="min-h-0 flex-1 -outline-offset-2 [scrollbar-gutter:stable]">
      <ol className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            aria-posinset={index + 1}
            aria-setsize={count}
            className="absolute inset-x-0 flex"
            style={{ top: start, height: ROW_PIXELS }}
          >
            {children(index)}
          </li>
        ))}
      </ol>
    </ScrollBox>
  );
}
