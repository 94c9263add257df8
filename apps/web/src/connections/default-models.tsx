import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CAPABILITIES } from '@weir/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { trpc } from '../api/client.ts';
import { buttonClass } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { Notice } from '../ui/states.tsx';
import { toastError } from '../ui/toast.tsx';
import { useCapabilityLabel } from './capabilities.tsx';
import { useT } from './locales/index.ts';
import { ModelPicker } from './model-picker.tsx';
import { Section } from './section.tsx';
import { type Choices, connectionsFor, refreshConnections } from './use-choices.ts';

/** `added` counts the connections added on this visit. Each one moves the focus to the first default that is missing. */
export function DefaultModels({ choices, added }: { choices: Choices; added: number }): ReactNode {
  const t = useT();
  const labelOf = useCapabilityLabel();
  const section = useRef<HTMLElement>(null);
  const { defaults, readOnlyDefaults, mayChange } = choices;
  const setDefault = useMutation(
    trpc.connections.setDefault.mutationOptions({ onError: toastError, onSettled: refreshConnections }),
  );
  useEffect(() => {
    if (added > 0) section.current?.querySelector<HTMLElement>('[data-missing=true] button')?.focus();
  }, [added]);

  const possible = CAPABILITIES.filter((capability) => connectionsFor(choices, capability).length > 0);
  const [first] = possible;
  const tryExample = (
    <Link to="/" className={buttonClass({ size: 'sm' })}>
      {t('tryExample')}
    </Link>
  );
  return (
    <Section ref={section} title={t('defaults')} help={t('defaultsHelp')}>
      {mayChange && first && !defaults[first] && <Notice>{t('chooseDefaults')}</Notice>}
      {setDefault.isSuccess && defaults.text && <Notice actions={tryExample}>{t('defaultsReady')}</Notice>}
      <div className="card grid grid-cols-[repeat(auto-fill,minmax(13rem,1fr))] gap-4 p-4">
        {CAPABILITIES.map((capability) => {
          const fixed = readOnlyDefaults.includes(capability);
          const able = possible.includes(capability);
          const value = defaults[capability];
          return (
            <div key={capability} data-missing={able && !value}>
              <Field label={labelOf(capability)} hint={fixed && t('configFileHelp')}>
                <ModelPicker
                  capability={capability}
                  value={value}
                  emptyLabel={t(able ? 'none' : 'needsConnection')}
                  disabled={!mayChange || fixed || !(able || value)}
                  onChange={(model) => setDefault.mutate({ capability, model: model ?? null })}
                />
              </Field>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
