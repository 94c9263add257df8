import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Kbd } from './kbd.tsx';

const ITEM =
  'flex h-8 cursor-pointer items-center gap-2 rounded-lg px-2 outline-none select-none data-disabled:opacity-50 data-highlighted:bg-hover';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'end', children }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content align={align} sideOffset={4} collisionPadding={8} className="floating min-w-48 p-1">
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, shortcut, danger, children, ...rest }: MenuItemProps): ReactNode {
  return (
    <Radix.Item className={clsx(ITEM, danger && 'text-danger')} {...rest}>
      {Icon && <Icon className={clsx(!danger && 'text-muted')} />}
      <span className="flex-1">{children}</span>
      {shortcut && (
        <span aria-hidden className="pl-4 text-muted">
          <Kbd shortcut={shortcut} />
        </span>
      )}
    </Radix.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}

interface MenuChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}

/** A group in a menu, of which one is chosen. */
export function MenuChoice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoiceProps<Value>): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={(chosen) => onChange(chosen as Value)}>
      <Radix.Label className="eyebrow px-2 py-1">{label}</Radix.Label>
      {Object.entries<string>(options).map(([option, text]) => (
        <Radix.RadioItem key={option} value={option} className={ITEM}>
          <span className="flex-1">{text}</span>
          <Radix.ItemIndicator>
            <Check className="text-accent" />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
