import { CatchBoundary } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Frame } from './frame.tsx';
import { isMarkdown } from './is-markdown.ts';
import { useT } from './locales/index.ts';
import { usePaged } from './paged.tsx';
import { Segmented } from './segmented.tsx';

const Markdown = lazy(() => import('./markdown.tsx'));

const FIRST_CHARACTERS = 10_000;

/** `raw` text is evidence, and is shown exactly as it is. */
export function TextView({ text, name, raw }: { text: string; name: string; raw?: boolean }): ReactNode {
  const t = useT();
  const [mode, setMode] = useState<'markdown' | 'plain'>('markdown');
  const { shown, more } = usePaged(text.length, FIRST_CHARACTERS);
  const start = text.slice(0, shown);
  const marked = !raw && isMarkdown(start);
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
