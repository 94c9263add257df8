import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { Button, IconButton } from '../ui/button.tsx';
import { useFieldControl } from '../ui/field.tsx';
import { focusWithin } from '../values/focus-within.ts';

interface RowsProps<Item> {
  items: Item[];
  addLabel: string;
  removeLabel: (item: Item, index: number) => string;
  onAdd: () => void;
  onRemove: (item: Item, index: number) => void;
  /** Puts a frame around each row, for rows of several lines. */
  boxed?: boolean;
  /** Beside the button that adds. */
  actions?: ReactNode;
  /** `remove` is the row's own button, for it to place. */
  children: (item: Item, index: number, remove: ReactNode) => ReactNode;
}

/** A list that is edited in place. The focus moves to a new row, and never gets lost with a removed one. */
export function Rows<Item>({
  items,
  addLabel,
  removeLabel,
  onAdd,
  onRemove,
  boxed,
  actions,
  children,
}: RowsProps<Item>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  function add(): void {
    flushSync(onAdd);
    focusWithin(list.current?.lastElementChild, true);
  }
  function remove(item: Item, index: number): void {
    addButton.current?.focus();
    onRemove(item, index);
  }
  return (
    <fieldset aria-labelledby={useFieldControl()['aria-labelledby']} className="flex min-w-0 flex-col gap-1.5">
      <div ref={list} className="flex flex-col gap-1.5 empty:hidden">
        {items.map((item, index) => (
          <div key={index} className={boxed ? 'flex flex-col gap-1.5 rounded-xl border bg-page p-2' : undefined}>
            {children(
              item,
              index,
              <IconButton icon={X} label={removeLabel(item, index)} onClick={() => remove(item, index)} />,
            )}
          </div>
        ))}
      </div>
      <div className="flex flex-wrap gap-1.5">
        <Button ref={addButton} size="sm" icon={Plus} onClick={add}>
          {addLabel}
        </Button>
        {actions}
      </div>
    </fieldset>
  );
}

/** For the controls of a row, which the label and note of the `Field` around the whole list do not describe. */
export const ownLabel = (label: string): { 'aria-label': string } => ({
  'aria-label': label,
  ...{ id: undefined, 'aria-labelledby': undefined },
});
