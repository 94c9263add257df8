import { StoredValue } from '@weir/core';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { asFile } from './artifacts.ts';
import { FileView } from './file-view.tsx';
import { Frame } from './frame.tsx';
import { useT } from './locales/index.ts';
import { usePaged } from './paged.tsx';
import { printJson, Stored } from './stored.tsx';

const FIRST_CHILDREN = 50;
const FIRST_CHARACTERS = 400;
/** About how many rows are open at first. Each branch shares its own allowance out among its children. */
const OPEN_ROWS = 120;

const isBranch = (value: unknown): value is object => typeof value === 'object' && value !== null;

function useSize(value: object): { keys: string[] | undefined; count: number; words: string } {
  const t = useT();
  const keys = useMemo(() => (Array.isArray(value) ? undefined : Object.keys(value)), [value]);
  const count = (keys ?? (value as unknown[])).length;
  return { keys, count, words: t(keys ? 'fields' : 'items', { count }) };
}

/** A tree that draws only what is open, and long branches a page at a time, so the value's size costs nothing. */
export function JsonView({ value, name }: { value: unknown; name: string }): ReactNode {
  return (
    <Frame
      summary={isBranch(value) ? <Size value={value} /> : 'JSON'}
      fileName={`${name}.json`}
      content={() => printJson(value)}
    >
      <div className="font-mono text-xs leading-5">
        {isBranch(value) ? <Children value={value} rows={OPEN_ROWS} /> : <Leaf value={value} />}
      </div>
    </Frame>
  );
}

const Size = ({ value }: { value: object }): ReactNode => useSize(value).words;

function Children({ value, rows }: { value: object; rows: number }): ReactNode {
  const { keys, count } = useSize(value);
  const { shown, more } = usePaged(count, FIRST_CHILDREN);
  if (count === 0) return <span className="text-muted">{keys ? '{}' : '[]'}</span>;
  const names = Array.from({ length: Math.min(shown, count) }, (_, index) => keys?.[index] ?? String(index));
  return (
    <>
      <ul>
        {names.map((name) => (
          <li key={name}>
            <Entry name={name} value={(value as Record<string, unknown>)[name]} rows={rows / count - 1} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

interface EntryProps {
  name: string;
  value: unknown;
  rows: number;
}

function Entry({ name, value, rows }: EntryProps): ReactNode {
  if (value instanceof StoredValue) {
    return (
      <Stored stored={value} label={`${name}: `}>
        {(loaded) => <Entry name={name} value={loaded} rows={rows} />}
      </Stored>
    );
  }
  if (isBranch(value)) return <Branch name={name} value={value} rows={rows} />;
  return (
    <div className="pl-4 wrap-anywhere">
      <span className="text-muted">{name}: </span>
      <Leaf value={value} />
    </div>
  );
}

function Branch({ name, value, rows }: EntryProps & { value: object }): ReactNode {
  const { count, words } = useSize(value);
  const [open, setOpen] = useState(count > 0 && count <= rows);
  const file = asFile(value);
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full rounded text-left text-muted hover:bg-hover"
      >
        <ChevronRight className={clsx('mt-1 mr-1 size-3', open && 'rotate-90')} />
        <span className="wrap-anywhere">
          {name} <span className="font-sans">· {file?.mime ?? words}</span>
        </span>
      </button>
      {open && (
        <div className={clsx('ml-1.5 border-l pl-1', file && 'font-sans')}>
          {file ? <FileView file={file} name={name} /> : <Children value={value} rows={rows} />}
        </div>
      )}
    </>
  );
}

function Leaf({ value }: { value: unknown }): ReactNode {
  if (typeof value === 'string') return <Quoted text={value} />;
  return <span className={typeof value === 'number' ? 'text-info' : 'text-violet'}>{String(value)}</span>;
}

function Quoted({ text }: { text: string }): ReactNode {
  const { shown, more } = usePaged(text.length, FIRST_CHARACTERS);
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      "{text.slice(0, shown)}
      {more ? <>… {more}</> : '"'}
    </span>
  );
}
