import { useQuery } from '@tanstack/react-query';
import { definitionOf, isKind, type Workflow } from '@weir/core';
import { FlaskConical, Play } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { trpc } from '../api/client.ts';
import { KindIcon } from '../canvas/kind-look.tsx';
import { useLanguage } from '../i18n/language.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { examplesZhCN } from './locales/examples.zh-CN.ts';
import { useT } from './locales/index.ts';
import { useOpenNew } from './use-open-new.ts';

function ExampleCard({ workflow }: { workflow: Workflow }): ReactNode {
  const t = useT();
  const titleId = useId();
  const open = useOpenNew();
  const kinds = [...new Set(workflow.nodes.map(({ kind }) => kind))].filter(isKind);
  const needsModel = kinds.some((kind) => definitionOf(kind).family === 'ai');
  return (
    <article aria-labelledby={titleId} className="card flex flex-col gap-1 p-4">
      <div className="mb-2 flex items-center gap-1">
        {kinds.slice(0, 7).map((kind) => (
          <KindIcon key={kind} kind={kind} />
        ))}
      </div>
      <h3 id={titleId} className="font-semibold">
        {workflow.name}
      </h3>
      <p className="flex-1 text-muted">{workflow.description}</p>
      <div className="mt-3 flex items-center gap-1.5">
        <Button
          size="sm"
          icon={needsModel ? FlaskConical : Play}
          disabled={open.isPending}
          onClick={() => open.mutate({ workflow, run: needsModel ? 'dry' : 'real' })}
        >
          {t(needsModel ? 'dryRun' : 'run')}
        </Button>
        <Button size="sm" variant="ghost" disabled={open.isPending} onClick={() => open.mutate({ workflow })}>
          {t('open')}
        </Button>
        {!needsModel && <Badge className="ml-auto">{t('needsNoKey')}</Badge>}
      </div>
    </article>
  );
}

export function Examples(): ReactNode {
  const t = useT();
  const translations = useLanguage() === 'zh-CN' ? examplesZhCN : {};
  const { data: examples } = useQuery(trpc.workflows.examples.queryOptions(undefined, { staleTime: Infinity }));
  if (!examples?.length) return null;
  return (
    <section className="mt-2">
      <div className="mb-3 flex items-baseline gap-3">
        <h2 className="text-base font-semibold">{t('examples')}</h2>
        <p className="text-muted">{t('examplesHelp')}</p>
      </div>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(17rem,1fr))] gap-3">
        {examples.map(({ id, workflow }) => (
          <ExampleCard key={id} workflow={{ ...workflow, ...translations[id] }} />
        ))}
      </div>
    </section>
  );
}
