import { type NodeProps, NodeResizeControl } from '@xyflow/react';
import { type ReactNode, use, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { CanvasContext } from './canvas-context.ts';
import { useT } from './locales/index.ts';
import { MarkBadge } from './mark-badge.tsx';
import type { NoteNode } from './scene.ts';

/** The canvas id of the note that is being written in. */
const useWrittenNote = create<string | undefined>(() => undefined);
export const writeInNote = (id: string | undefined): void => useWrittenNote.setState(id, true);

function NoteEditor({ text, onChange }: { text: string; onChange: (text: string) => void }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(area.current.value.length, area.current.value.length);
  }, []);
  return (
    // React Flow hands a node its data a render late. A controlled field would be set back meanwhile, which moves the
    // cursor and breaks off an input method.
    <textarea
      ref={area}
      aria-label={useT()('noteText')}
      defaultValue={text}
      onChange={(event) => onChange(event.target.value)}
      onBlur={() => writeInNote(undefined)}
      className="nodrag nowheel block size-full resize-none p-3 outline-none"
    />
  );
}

export function NoteNodeView({ id, data, selected }: Pick<NodeProps<NoteNode>, 'id' | 'data' | 'selected'>): ReactNode {
  const t = useT();
  const { actions } = use(CanvasContext);
  const isWritten = useWrittenNote((written) => written === id);
  return (
    <div className="node-note" data-mark={data.mark}>
      {data.mark && (
        <div className="absolute right-0 bottom-full mb-1.5 flex">
          <MarkBadge mark={data.mark} />
        </div>
      )}
      {actions && isWritten ? (
        <NoteEditor text={data.text} onChange={(text) => actions.updateNote(data.id, { text })} />
      ) : (
        <div className="size-full overflow-hidden p-3 wrap-break-word whitespace-pre-wrap">
          {data.text || (actions && <span className="text-muted">{t('notePlaceholder')}</span>)}
        </div>
      )}
      {actions && selected && (
        <NodeResizeControl
          minWidth={120}
          minHeight={48}
          onResize={(_, { width, height }) =>
            actions.updateNote(data.id, { width: Math.round(width), height: Math.round(height) })
          }
        />
      )}
    </div>
  );
}
