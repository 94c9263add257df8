import { Slot } from 'radix-ui';
import { type CSSProperties, type ReactElement, type ReactNode, useEffect, useId, useState } from 'react';
import { createPortal } from 'react-dom';
import { Kbd } from './kbd.tsx';

const DELAY_MS = 400;

interface TooltipProps {
  content: ReactNode;
  shortcut?: string;
  side?: 'top' | 'right' | 'bottom' | 'left';
  children: ReactElement;
}

/** Placed by CSS anchoring, which spares the editor's first paint a positioning library. */
export function Tooltip({ content, shortcut, side = 'bottom', children }: TooltipProps): ReactNode {
  const id = useId();
  const [state, setState] = useState<'hidden' | 'due' | 'shown'>('hidden');
  const isWanted = state !== 'hidden';
  const hide = (): void => setState('hidden');
  useEffect(() => {
    if (!isWanted) return;
    const timer = setTimeout(() => setState('shown'), DELAY_MS);
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown', 'wheel']) {
      addEventListener(type, () => setState('hidden'), { capture: true, passive: true, signal: listening.signal });
    }
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [isWanted]);

  const anchorName = `--tooltip-${id.replace(/\W/g, '')}`;
  const placement = { positionAnchor: anchorName, positionArea: side, positionTryFallbacks: 'flip-block, flip-inline' };
  return (
    <>
      <Slot.Root
        aria-describedby={state === 'shown' ? id : undefined}
        style={state === 'shown' ? ({ anchorName } as CSSProperties) : undefined}
        onPointerEnter={({ pointerType, buttons }) =>
          pointerType !== 'touch' && buttons === 0 && !isWanted && setState('due')
        }
        onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && !isWanted && setState('due')}
        // A press can come before the listeners above are in place, and the tip would then cover the menu it opens.
        onPointerDown={hide}
        onPointerLeave={hide}
        onBlur={hide}
      >
        {children}
      </Slot.Root>
      {state === 'shown' &&
        createPortal(
          <div
            id={id}
            role="tooltip"
            style={placement as CSSProperties}
            className="pointer-events-none fixed z-60 m-1.5 flex w-max max-w-72 animate-appear items-center gap-2 rounded-md bg-ink px-2 py-1 text-xs text-page"
          >
            {content}
            {shortcut && <Kbd shortcut={shortcut} />}
          </div>,
          document.body,
        )}
    </>
  );
}
