import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

export function ScrollBox({ className, ...rest }: ComponentProps<'section'>): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
  return <section tabIndex={0} className={clsx('overflow-auto', className)} {...rest} />;
}
