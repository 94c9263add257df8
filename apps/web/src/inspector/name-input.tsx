import { isName } from '@weir/core';
import clsx from 'clsx';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { validationMessages } from '../i18n/validation-messages.ts';
import { Input } from '../ui/input.tsx';
import { DraftError } from '../values/draft-input.tsx';
import { useT } from './locales/index.ts';

interface NameInputProps {
  name: string;
  isTaken: (name: string) => boolean;
  onRename: (name: string) => void;
  /** Any text will do, as for a field of a schema. */
  free?: boolean;
  'aria-label'?: string;
  autoFocus?: boolean;
  className?: string;
}

/** Renames on Enter or on leaving, since the names on the way to a new one may be taken or not be names at all. */
export function NameInput({ name, isTaken, onRename, free, className, ...rest }: NameInputProps): ReactNode {
  const t = useT();
  const [typed, setTyped] = useState<string>();
  const wanted = typed?.trim() ?? name;

  function fault(): string | undefined {
    if (wanted === name) return undefined;
    if (free ? !wanted : !isName(wanted)) return free ? t('nameEmpty') : validationMessages().rules.name;
    return isTaken(wanted) ? t('nameTaken', { name: wanted }) : undefined;
  }
  const error = fault();

  function commit(): void {
    if (error) return;
    setTyped(undefined);
    if (wanted !== name) onRename(wanted);
  }

  // A press elsewhere may remove this input before it is told that it has lost the focus.
  const onPress = useEffectEvent(({ target }: Event) => target !== document.activeElement && commit());
  const editing = typed !== undefined;
  useEffect(() => {
    if (!editing) return;
    document.addEventListener('pointerdown', onPress, true);
    return () => document.removeEventListener('pointerdown', onPress, true);
  }, [editing]);

  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <Input
        value={typed ?? name}
        spellCheck={false}
        autoComplete="off"
        className="font-mono text-xs"
        aria-invalid={Boolean(error)}
        onFocus={({ target }) => rest.autoFocus && target.select()}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          // While an input method composes, Enter and Escape are its own. Safari tells that by the key code alone.
          if (event.nativeEvent.isComposing || event.keyCode === 229) return;
          if (event.key === 'Enter') commit();
          if (event.key === 'Escape' && editing) {
            event.preventDefault();
            setTyped(undefined);
          }
        }}
        {...rest}
      />
      <DraftError error={error} />
    </div>
  );
}
