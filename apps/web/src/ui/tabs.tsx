import clsx from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

/** `<Tabs value onValueChange>` around a `TabList` of `Tab`s and one `TabPanel` for each. */
export const Tabs = Radix.Root;
export const TabPanel = Radix.Content;

export function TabList({ className, ...rest }: ComponentProps<typeof Radix.List>): ReactNode {
  return <Radix.List className={clsx('flex shrink-0 gap-4 border-b', className)} {...rest} />;
}

export function Tab(props: ComponentProps<typeof Radix.Trigger>): ReactNode {
  return (
    <Radix.Trigger
      className="-mb-px flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted hover:text-ink disabled:opacity-50 data-[state=active]:border-accent data-[state=active]:text-ink"
      {...props}
    />
  );
}
