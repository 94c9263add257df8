import clsx from 'clsx';
import { type ReactNode, useEffect } from 'react';

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Weir`;
  }, [title]);
}

interface PageProps {
  title: string;
  description?: ReactNode;
  /** Sits above the title: a link back. */
  breadcrumb?: ReactNode;
  actions?: ReactNode;
  /** Takes the whole width and height, for a page that scrolls inside itself. */
  fill?: boolean;
  children: ReactNode;
}

/** A page's frame: its heading, which is also the tab's title, and its content in a column. */
export function Page({ title, description, breadcrumb, actions, fill, children }: PageProps): ReactNode {
  useDocumentTitle(title);
  return (
    <div className={clsx('mx-auto flex flex-col gap-5 px-8 py-7', fill ? 'h-full' : 'max-w-6xl')}>
      <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-64">
          {breadcrumb && <div className="mb-1 text-xs text-muted">{breadcrumb}</div>}
          <h1 className="truncate text-xl leading-8 font-semibold tracking-tight">{title}</h1>
          {description && <div className="text-muted">{description}</div>}
        </div>
        {actions && <div className="flex items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
