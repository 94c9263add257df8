import { ChevronRight } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useFocusRequest } from '../editor/view-store.ts';
import { focusWithin } from '../values/focus-within.ts';

/** Focuses the element marked `data-field={name}`; with no such one, the main field. */
function focusFieldIn(form: HTMLElement | null, name: string | undefined): void {
  const named = name === undefined ? undefined : form?.querySelector(`[data-field="${CSS.escape(name)}"]`);
  focusWithin(named ?? form?.querySelector('[data-main]') ?? form, name === 'id' || name === 'label');
}

/** The column of fields that each of the inspector's forms is. It answers requests to focus one of them. */
export function Form({ children }: { children: ReactNode }): ReactNode {
  const form = useRef<HTMLDivElement>(null);
  // A frame later, so that a menu or dialog which asked for it has closed and let go of the focus.
  useFocusRequest(({ field }) => requestAnimationFrame(() => focusFieldIn(form.current, field)));
  return (
    <div ref={form} className="flex flex-col gap-4 p-4">
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  /** Whether it starts open. From then on that is the user's choice. */
  open?: boolean;
  note?: ReactNode;
  children: ReactNode;
}

export function Section({ title, open, note, children }: SectionProps): ReactNode {
  const [startsOpen] = useState(open);
  return (
    <details open={startsOpen} className="group -mx-4 border-t px-4 pt-3">
      <summary className="flex items-center gap-1 rounded font-medium">
        <ChevronRight className="-ml-1 text-faint group-open:rotate-90" />
        <span className="flex-1">{title}</span>
        {note}
      </summary>
      <div className="flex flex-col gap-4 pt-3">{children}</div>
    </details>
  );
}
