import { type ConnectionLineComponentProps, getBezierPath } from '@xyflow/react';
import type { ReactNode } from 'react';
import { portColor } from './port-look.tsx';
import { useWiring } from './wiring-store.ts';

export function DraggedWire({
  fromX,
  fromY,
  fromPosition,
  toX,
  toY,
  toPosition,
  connectionStatus,
}: ConnectionLineComponentProps): ReactNode {
  const { wiring } = useWiring();
  const [path] = getBezierPath({
    sourceX: fromX,
    sourceY: fromY,
    sourcePosition: fromPosition,
    targetX: toX,
    targetY: toY,
    targetPosition: toPosition,
  });
  return (
    <path
      d={path}
      className="wire"
      style={{ color: portColor(wiring?.start.port.type ?? 'any') }}
      strokeDasharray={connectionStatus === 'valid' ? undefined : '5 4'}
    />
  );
}
