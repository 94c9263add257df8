import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useT } from './locales/index.ts';
import './markdown.css';

/** An image's address can carry a run's data to whoever wrote it, so it is named and never fetched. */
function ImageLeftOut({ alt, src }: { alt?: string; src?: unknown }): ReactNode {
  return <span className="text-muted italic">[{useT()('imageLeftOut', { source: alt || src })}]</span>;
}

const COMPONENTS: Components = {
  img: ImageLeftOut,
  a: ({ href, children }) => (
    <a className="link" href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

/** HTML in the text is shown as text. */
export default function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
