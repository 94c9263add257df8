import { EdgeLabelRenderer, type EdgeProps, getBezierPath } from '@xyflow/react';
import clsx from 'clsx';
import { Plus, X } from 'lucide-react';
import { memo, type ReactNode, use, useState } from 'react';
import { useEdgeStatus } from '../run/run-store.ts';
import { CanvasContext } from './canvas-context.ts';
import { useT } from './locales/index.ts';
import { portColor } from './port-look.tsx';
import type { WireEdge } from './scene.ts';

const BUTTON = 'grid size-6 place-items-center rounded-full border border-line-strong bg-raised text-muted shadow-card';

function WireView({
  data,
  selected,
  sourceX,
  sourceY,
  sourcePosition,
  targetX,
  targetY,
  targetPosition,
}: EdgeProps<WireEdge>): ReactNode {
  const t = useT();
  const { detail, showsRun, actions } = use(CanvasContext);
  const [hovered, setHovered] = useState(false);
  const { wire, type, gate, faulty, mark } = data;
  const status = useEdgeStatus(wire.from);
  const [path, x, y] = getBezierPath({ sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition });
  const line = (
    <path
      d={path}
      className={clsx('wire', detail !== 'full' && 'distant', { gate, faulty })}
      style={{ color: portColor(gate ? 'any' : type) }}
      data-status={showsRun ? status : undefined}
      data-mark={mark}
    />
  );
  if (detail !== 'full' || !actions) return line;

  return (
    // The buttons are drawn above the nodes through a portal, but for React they are inside, and so keep the hover.
    <g onPointerEnter={({ buttons }) => setHovered(buttons === 0)} onPointerLeave={() => setHovered(false)}>
      {line}
      <path d={path} className="wire-reach" />
      {(hovered || selected) && (
        <EdgeLabelRenderer>
          <div
            className="nodrag nopan pointer-events-auto absolute z-1001 flex -translate-3 gap-1"
            style={{ left: x, top: y }}
          >
            <button
              type="button"
              aria-label={t('insertNode')}
              title={t('insertNode')}
              onClick={() => actions.insertNode(wire, { x, y })}
              className={clsx(BUTTON, 'hover:border-accent hover:text-accent')}
            >
              <Plus className="size-3.5" />
            </button>
            <button
              type="button"
              aria-label={t('removeWire')}
              title={t('removeWire')}
              onClick={() => actions.removeWire(wire)}
              className={clsx(BUTTON, 'hover:border-danger hover:text-danger')}
            >
              <X className="size-3.5" />
            </button>
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
}

export const WireEdgeView = memo(WireView);
