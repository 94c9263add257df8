import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Table } from '../ui/table.tsx';
import { useT } from './locales/index.ts';
import { Section } from './section.tsx';

export function KeptVoices(): ReactNode {
  const t = useT();
  const voices = useQuery(trpc.voices.list.queryOptions()).data?.voices;
  if (!voices?.length) return null;
  return (
    <Section title={t('voices')} help={t('voicesHelp')}>
      <Table>
        <thead>
          <tr>
            <th>{t('name')}</th>
            <th>{t('model')}</th>
            <th>{t('voiceId')}</th>
          </tr>
        </thead>
        <tbody className="wrap-anywhere">
          {voices.map(({ id, name, connection, model }) => (
            <tr key={`${connection}/${id}`}>
              <td className="font-medium">{name}</td>
              <td className="text-muted">
                {connection}/{model}
              </td>
              <td>
                <span className="flex items-center gap-1 font-mono text-xs text-muted">
                  {id} <CopyButton text={id} />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
