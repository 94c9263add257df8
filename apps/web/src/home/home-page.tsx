import { useQuery } from '@tanstack/react-query';
import { FORMAT_VERSION } from '@weir/core';
import { Plus, SearchX, Upload, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ForRole } from '../accounts/for-role.tsx';
import { trpc } from '../api/client.ts';
import { chooseFile, FileDrop } from '../editor/files/file-drop.tsx';
import { readWorkflowFile } from '../editor/files/workflow-file.ts';
import { t as tEditor } from '../editor/locales/index.ts';
import { Button } from '../ui/button.tsx';
import { SearchInput } from '../ui/input.tsx';
import { Page } from '../ui/page.tsx';
import { matcher } from '../ui/search.ts';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { Examples } from './examples.tsx';
import { useT } from './locales/index.ts';
import { useOpenNew } from './use-open-new.ts';
import { WorkflowTable } from './workflow-table.tsx';

export function HomePage(): ReactNode {
  const t = useT();
  const [query, setQuery] = useState('');
  const { data, error, refetch } = useQuery(trpc.workflows.list.queryOptions());
  const open = useOpenNew();
  const startEmpty = (): void =>
    open.mutate({ workflow: { format: FORMAT_VERSION, name: tEditor('untitled'), nodes: [] } });
  const importFile = (file: File): void => open.mutate({ workflow: readWorkflowFile(file) });

  function list(): ReactNode {
    if (!data)
      return error ? <ErrorState className="card" error={error} onRetry={refetch} /> : <Spinner className="h-48" />;
    if (data.workflows.length === 0)
      return <EmptyState className="card" icon={Workflow} title={t('welcome')} description={t('welcomeHelp')} />;
    const matches = matcher(query);
    const found = data.workflows.filter(({ name, description }) => matches(`${name} ${description}`));
    if (found.length > 0) return <WorkflowTable workflows={found} />;
    return <EmptyState className="card" icon={SearchX} tone="neutral" title={t('noMatch', { query })} />;
  }

  const actions = (
    <>
      {Boolean(data?.workflows.length) && (
        <SearchInput
          label={t('search')}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          className="w-56"
        />
      )}
      <ForRole least="editor">
        <Button icon={Upload} onClick={() => chooseFile(importFile)}>
          {t('import')}
        </Button>
        <Button variant="primary" icon={Plus} busy={open.isPending} onClick={startEmpty}>
          {t('new')}
        </Button>
      </ForRole>
    </>
  );
  return (
    <Page title={t('title')} actions={actions}>
      {list()}
      <ForRole least="editor">
        <Examples />
        <FileDrop label={t('drop')} onFile={importFile} />
      </ForRole>
    </Page>
  );
}
