import { Handle, Position } from '@xyflow/react';
import clsx from 'clsx';
import { Plus } from 'lucide-react';
import { type CSSProperties, type ReactNode, use } from 'react';
import { CanvasContext } from './canvas-context.ts';
import type { CardPort } from './card.ts';
import { OUTPUTS_ID, SPARE } from './ids.ts';
import { useT } from './locales/index.ts';
import { portColor } from './port-look.tsx';
import { typeName, type WireEnd } from './wire-rules.ts';
import { useWiring } from './wiring-store.ts';

interface PortRowProps {
  node: string;
  side: WireEnd['side'];
  port: CardPort;
  /** The `after` port, which sits on the header and has no label. */
  gate?: boolean;
  each?: boolean;
}

export function PortRow({ node, side, port, gate, each }: PortRowProps): ReactNode {
  const t = useT();
  const { actions } = use(CanvasContext);
  const { wiring } = useWiring();
  const isCandidate = wiring && wiring.start.side !== side;
  const refusal = isCandidate ? wiring.judge(node, port) : undefined;
  const isSpare = port.name === SPARE;
  const name = isSpare ? t(node === OUTPUTS_ID ? 'newOutput' : 'newInput') : port.name;
  const title = gate
    ? t('afterHelp')
    : t(port.optional && !isSpare ? 'optionalPort' : 'port', { name, type: typeName(port) });

  return (
    <div
      className={clsx('port', side, gate && 'gate')}
      style={{ '--port': port.missing ? 'var(--color-danger)' : portColor(port.type) } as CSSProperties}
      data-fit={isCandidate ? (refusal ? 'no' : 'yes') : undefined}
      title={title}
    >
      <Handle
        id={port.name}
        type={side}
        position={side === 'source' ? Position.Right : Position.Left}
        isConnectable={actions !== undefined && !port.missing}
        className={clsx({ wired: port.wired, spare: isSpare, list: port.type.startsWith('list<') })}
      />
      {!gate && (
        <span
          className={clsx(
            'port-name',
            side === 'target' && !port.wired && (port.optional ? 'text-muted' : 'font-medium text-warn'),
            isSpare && 'text-muted',
            port.missing && 'text-danger line-through',
          )}
        >
          {isSpare && <Plus className="mr-0.5 inline size-3 align-[-2px]" />}
          {name}
          {each && <span className="ml-1 rounded bg-sunken px-1 text-[10px] text-muted">{t('each')}</span>}
        </span>
      )}
      {refusal?.hint && !gate && <span className="port-refusal">{refusal.hint}</span>}
    </div>
  );
}
