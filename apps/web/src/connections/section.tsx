import type { ComponentProps, ReactNode } from 'react';

export function Section({
  title,
  help,
  children,
  ...rest
}: ComponentProps<'section'> & { title: string; help: string }): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-3" {...rest}>
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h2 className="text-base font-semibold">{title}</h2>
        <p className="text-muted">{help}</p>
      </div>
      {children}
    </section>
  );
}
