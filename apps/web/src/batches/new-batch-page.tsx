import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { baseTypeOf, type FileValue, isFileType } from '@weir/core';
import { Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan } from '../accounts/session.ts';
import { trpc } from '../api/client.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { Select } from '../ui/input.tsx';
import { Page } from '../ui/page.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { FileInput } from '../values/file-input.tsx';
import { BatchSetup } from './batch-setup.tsx';
import { useT } from './locales/index.ts';

/** There may be thousands, so they are counted and not listed. */
function Attachments({ files, onChange }: { files: FileValue[]; onChange: (files: FileValue[]) => void }): ReactNode {
  const t = useT();
  const tally = files.length > 0 && (
    <span className="flex h-4 items-center gap-1 text-xs text-muted">
      {t('attached', { count: files.length })}
      <Button size="sm" variant="ghost" onClick={() => onChange([])}>
        {t('removeAll')}
      </Button>
    </span>
  );
  return (
    <Field label={t('attachments')} hint={t('attachmentsHelp')} aside={tally} className="col-start-2">
      <FileInput
        type="file"
        multiple
        files={[]}
        onChange={(added) => onChange([...files, ...(added as FileValue[])])}
      />
    </Field>
  );
}

function NewBatchForm({
  workflows,
}: {
  workflows: { id: string; name: string; latestVersion: number | null }[];
}): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const search = useSearch({ from: '/batches/new' });
  const mayUseDraft = useCan('editor');
  const [file, setFile] = useState<FileValue>();
  const [attached, setAttached] = useState<FileValue[]>([]);

  const offered = workflows.filter(({ latestVersion }) => mayUseDraft || latestVersion);
  const { id: workflowId = '', latestVersion } = offered.find(({ id }) => id === search.workflowId) ?? {};
  const version = (search.draft && mayUseDraft) || !latestVersion ? undefined : latestVersion;
  const saved = useQuery(trpc.workflows.get.queryOptions({ id: workflowId }, { enabled: !!workflowId && !version }));
  const published = useQuery(
    trpc.workflows.version.queryOptions({ id: workflowId, version: version ?? 0 }, { enabled: !!version }),
  );
  const workflow = version ? published.data?.workflow : saved.data?.draft;
  const error = (version ? published : saved).error;
  const inputs = Object.entries(workflow?.inputs ?? {});
  const choose = (choice: typeof search): unknown => navigate({ to: '/batches/new', search: choice, replace: true });

  return (
    <>
      <div className="card grid grid-cols-2 items-start gap-x-6 gap-y-4 p-4">
        <div className="flex gap-3">
          <Field label={t('workflow')} className="flex-1">
            <Select value={workflowId} onChange={({ target }) => choose({ workflowId: target.value })}>
              <option value="" disabled>
                {t('chooseWorkflow')}
              </option>
              {offered.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
          {workflowId && (
            <Field label={t('version')} className="w-32">
              <Select
                value={version ?? ''}
                onChange={({ target }) => choose({ workflowId, draft: !target.value || undefined })}
              >
                {latestVersion && (
                  <option value={latestVersion}>{t('versionNumber', { version: latestVersion })}</option>
                )}
                {mayUseDraft && <option value="">{t('draft')}</option>}
              </Select>
            </Field>
          )}
        </div>
        <Field
          label={t('rowsFile')}
          hint={
            !file &&
            (inputs[0] ? t('rowsFileColumns', { names: inputs.map(([name]) => name).join(', ') }) : t('rowsFileHelp'))
          }
        >
          <FileInput
            type="file"
            files={file ? [file] : []}
            onChange={([chosen]) => setFile(chosen as FileValue | undefined)}
          />
        </Field>
        {inputs.some(([, { type }]) => isFileType(baseTypeOf(type))) && (
          <Attachments files={attached} onChange={setAttached} />
        )}
      </div>
      {error && <ErrorState error={error} />}
      {workflow && file && (
        <BatchSetup
          key={`${workflowId} ${version} ${file.id}`}
          source={{ workflowId, fileId: file.id, ...(version ? { version } : { workflow }) }}
          files={Object.fromEntries(attached.map(({ name = '', id }) => [name, id]))}
        />
      )}
    </>
  );
}

export function NewBatchPage(): ReactNode {
  const t = useT();
  const { data, error, refetch } = useQuery(trpc.workflows.list.queryOptions());
  const back = (
    <Link to="/batches" className="link">
      {t('title')}
    </Link>
  );
  return (
    <Page title={t('new')} breadcrumb={back}>
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />)}
      {data?.workflows.length === 0 && (
        <EmptyState icon={Workflow} title={t('noWorkflows')} description={t('noWorkflowsHelp')} className="card">
          <Link to="/" className={buttonClass({ variant: 'primary' })}>
            {t('toWorkflows')}
          </Link>
        </EmptyState>
      )}
      {data?.workflows[0] && <NewBatchForm workflows={data.workflows} />}
    </Page>
  );
}
