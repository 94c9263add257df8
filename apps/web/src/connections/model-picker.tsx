import { Link } from '@tanstack/react-router';
import { type Capability, parseModelRef } from '@weir/core';
import clsx from 'clsx';
import { ChevronDown, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, buttonClass } from '../ui/button.tsx';
import { useFieldControl } from '../ui/field.tsx';
import { controlClass } from '../ui/input.tsx';
import { Popover } from '../ui/popover.tsx';
import { Spinner } from '../ui/states.tsx';
import { useT } from './locales/index.ts';
import { ModelList } from './model-list.tsx';
import { connectionsFor, useChoices } from './use-choices.ts';

interface ModelPickerProps {
  capability: Capability;
  /** `connection/model-id`. Empty means the server's default. */
  value: string | undefined;
  onChange: (value: string | undefined) => void;
  /** What an empty value means, where that is not the default model: "None", for a fallback. */
  emptyLabel?: string;
  disabled?: boolean;
}

/** Picks a model from the providers' lists, or takes a typed one. Put it in a `Field`. */
export function ModelPicker({ capability, value, onChange, emptyLabel, disabled }: ModelPickerProps): ReactNode {
  const t = useT();
  const control = useFieldControl();
  const [open, setOpen] = useState(false);
  const choices = useChoices();
  const connections = choices && connectionsFor(choices, capability);
  const defaultModel = choices?.defaults[capability];
  const empty = emptyLabel ?? (defaultModel ? t('defaultIs', { model: defaultModel }) : choices ? t('noDefault') : '');
  const named = value?.includes('/') ? parseModelRef(value).connection : undefined;
  const warning = named && connections && !connections.includes(named) && t('unknownConnection', { name: named });

  function pick(ref: string | undefined): void {
    setOpen(false);
    if (ref !== (value || undefined)) onChange(ref);
  }

  const trigger = (
    <button
      {...control}
      type="button"
      role="combobox"
      aria-expanded={open}
      disabled={disabled}
      title={value || empty}
      className={clsx(controlClass, 'flex h-8 items-center gap-1 pr-2 pl-2.5 text-left')}
    >
      <span className={clsx('min-w-0 flex-1 truncate', !value && 'text-muted')}>{value || empty}</span>
      <ChevronDown className="text-faint" />
    </button>
  );

  return (
    <>
      <Popover
        trigger={trigger}
        label={t('chooseModel')}
        open={open}
        onOpenChange={setOpen}
        align="start"
        className="flex w-(--radix-popover-trigger-width) min-w-80 flex-col"
      >
        {!connections ? (
          <Spinner />
        ) : connections.length > 0 ? (
          <ModelList
            capability={capability}
            connections={connections}
            value={value || undefined}
            emptyLabel={empty}
            onPick={pick}
          />
        ) : (
          <div className="flex flex-wrap gap-2 p-3">
            <p className="w-full text-muted">{t('noConnectionFor')}</p>
            <Link to="/connections" className={buttonClass({ size: 'sm' })}>
              {t('openConnections')}
            </Link>
            {value && (
              <Button size="sm" variant="ghost" onClick={() => pick(undefined)}>
                {t('remove', { name: value })}
              </Button>
            )}
          </div>
        )}
      </Popover>
      {warning && (
        <p className="flex gap-1.5 text-xs text-warn">
          <TriangleAlert className="mt-px size-3.5" />
          <span className="min-w-0 wrap-anywhere">{warning}</span>
        </p>
      )}
    </>
  );
}
