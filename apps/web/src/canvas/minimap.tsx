import { useReactFlow, useViewportStore } from '@xyflow/react';
import { type PointerEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { type Box, boundsOf } from './geometry.ts';
import { useT } from './locales/index.ts';
import { boxOf, type SceneNode } from './scene.ts';

const [WIDTH, HEIGHT, PADDING, SHARPNESS] = [132, 76, 10, 2];
const LARGEST_SCALE = 0.1;

/** From the canvas to the map: scale, then shift. */
interface Projection {
  scale: number;
  x: number;
  y: number;
}

function project({ x, y, width, height }: Box): Projection {
  const scale = Math.min((WIDTH - 2 * PADDING) / width, (HEIGHT - 2 * PADDING) / height, LARGEST_SCALE);
  return { scale, x: WIDTH / 2 - (x + width / 2) * scale, y: HEIGHT / 2 - (y + height / 2) * scale };
}

function VisiblePart({ map }: { map: Projection }): ReactNode {
  const { transform, width, height } = useViewportStore();
  const [x, y, zoom] = transform;
  const scale = map.scale / zoom;
  return (
    <div
      className="absolute top-0 left-0 rounded-sm border border-accent/70 bg-accent/8 will-change-transform"
      style={{
        transform: `translate(${map.x - x * scale}px, ${map.y - y * scale}px)`,
        width: width * scale,
        height: height * scale,
      }}
    />
  );
}

/** React Flow's own minimap redraws an element per node as the view moves. This is one bitmap, drawn once per edit. */
export function Minimap({ nodes }: { nodes: SceneNode[] }): ReactNode {
  const flow = useReactFlow();
  const bitmap = useRef<HTMLCanvasElement>(null);
  const map = useMemo(() => project(boundsOf(nodes.map(boxOf))), [nodes]);

  useEffect(() => {
    const pen = bitmap.current?.getContext('2d');
    if (!pen) return;
    pen.reset();
    pen.setTransform(map.scale * SHARPNESS, 0, 0, map.scale * SHARPNESS, map.x * SHARPNESS, map.y * SHARPNESS);
    for (const { type, position, width, height } of nodes) {
      // Greys and ambers that stand out in both themes, so that a change of theme needs no redraw.
      pen.fillStyle = type === 'note' ? '#d9a83f55' : '#84909199';
      pen.fillRect(position.x, position.y, width, height);
    }
  }, [nodes, map]);

  function lookAt({ buttons, clientX, clientY, currentTarget }: PointerEvent): void {
    if (buttons !== 1) return;
    const { left, top } = currentTarget.getBoundingClientRect();
    void flow.setCenter((clientX - left - map.x) / map.scale, (clientY - top - map.y) / map.scale, {
      zoom: flow.getZoom(),
    });
  }

  return (
    <div
      role="img"
      aria-label={useT()('minimap')}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        lookAt(event);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && lookAt(event)}
      className="card relative cursor-crosshair touch-none overflow-hidden"
      style={{ width: WIDTH, height: HEIGHT }}
    >
      <canvas ref={bitmap} width={WIDTH * SHARPNESS} height={HEIGHT * SHARPNESS} className="size-full" />
      <VisiblePart map={map} />
    </div>
  );
}
