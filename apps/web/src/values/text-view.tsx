import { CatchBoundary } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Frame } from './frame.tsx';
import { useT } from './locales/index.ts';
import { usePaged } from './paged.tsx';
import { Segmented } from './segmented.tsx';

const Markdown = lazy(() => import('./markdown.tsx'));

const FIRST_CHARACTERS = 10_000;
/** A heading, a fence, a table's rule, bold text or a link. */
const MARKDOWN_MARKS = /^(#{1,6} |```|\| ?:?-{3})|\*\*[^*\n]+\*\*|\]\(https?:/m;
/** A model that is stuck repeats a bullet. As Markdown that is a list so deep that parsing it freezes the tab. */
const ENDLESS_NESTING = /(?:[-*+][ \t]+|>[ \t]*|\d{1,9}[.)][ \t]+){30}/;

/** `raw` text is evidence, and is shown exactly as it is. */
export function TextView({ text, name, raw }: { text: string; name: string; raw?: boolean }): ReactNode {
  const t = useT();
  const [mode, setMode] = useState<'markdown' | 'plain'>('markdown');
  const { shown, more } = usePaged(text.length, FIRST_CHARACTERS);
  const start = text.slice(0, shown);
  const marked = !raw && MARKDOWN_MARKS.test(start) && !ENDLESS_NESTING.test(start);
  const plain = <p className="wrap-anywhere whitespace-pre-wrap">{start}</p>;
  const options = { markdown: t('markdown'), plain: t('plain') };
  return (
    <Frame
      summary={t('characters', { count: text.length })}
      fileName={`${name}.${marked ? 'md' : 'txt'}`}
      content={() => text}
      tools={marked && <Segmented label={t('textAs')} value={mode} options={options} onChange={setMode} />}
    >
      {text === '' && <p className="text-muted italic">{t('emptyText')}</p>}
      {marked && mode === 'markdown' ? (
        // The parser may fail to load, or to cope.
        <CatchBoundary getResetKey={() => start} errorComponent={() => plain}>
          <Suspense fallback={plain}>
            <Markdown text={start} />
          </Suspense>
        </CatchBoundary>
      ) : (
        text && plain
      )}
      {more}
    </Frame>
  );
}
