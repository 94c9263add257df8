import type { Workflow } from '@weir/core';
import { History, RotateCcw, Tag } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { can } from '../../accounts/session.ts';
import type { Outputs } from '../../api/client.ts';
import { WorkflowCanvas } from '../../canvas/workflow-canvas.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Select } from '../../ui/input.tsx';
import { RelativeTime } from '../../ui/relative-time.tsx';
import { EmptyState, ErrorState, Spinner } from '../../ui/states.tsx';
import { toastError } from '../../ui/toast.tsx';
import { replaceDraft } from '../commands/selection-actions.ts';
import { closeDialog, openDialog } from '../dialogs/dialog-store.ts';
import { useDocument } from '../document/document-store.ts';
import { useT } from '../locales/index.ts';
import { ChangeList } from './change-list.tsx';
import { diffWorkflows } from './diff.ts';
import { useVersion, useVersions } from './use-versions.ts';

type Version = Outputs['workflows']['versions']['versions'][number];

/** Stands where a version's number would. */
const DRAFT = 0;

const ENTRY =
  'flex w-full flex-col gap-0.5 rounded-lg px-2.5 py-2 text-left -outline-offset-2 hover:bg-hover aria-pressed:bg-accent-soft';

function Comparison({
  before,
  after,
  children,
}: {
  before: Workflow;
  after: Workflow;
  children: ReactNode;
}): ReactNode {
  const t = useT();
  const { merged, changes } = useMemo(() => diffWorkflows(before, after), [before, after]);
  const marks = useMemo(() => new Map(changes.map(({ id, mark }) => [id, mark])), [changes]);
  return (
    <>
      <div className="min-w-0 flex-1 overflow-hidden rounded-xl border">
        <WorkflowCanvas workflow={merged} marks={marks} />
      </div>
      <section aria-label={t('history.changes')} className="flex w-72 shrink-0 flex-col gap-4 overflow-y-auto p-0.5">
        {children}
        <ChangeList changes={changes} />
      </section>
    </>
  );
}

function VersionBrowser({ versions }: { versions: Version[] }): ReactNode {
  const t = useT();
  const draft = useDocument(({ workflow }) => workflow);
  const latest = versions[0]?.version ?? 1;
  const [{ shown, base }, setView] = useState({ shown: DRAFT, base: latest });
  const [shownQuery, baseQuery] = [useVersion(shown), useVersion(base)];
  const after = shown === DRAFT ? draft : shownQuery.data?.workflow;
  const before = base === DRAFT ? draft : baseQuery.data?.workflow;
  const error = shownQuery.error ?? baseQuery.error;
  const nameOf = (version: number): string =>
    version === DRAFT ? t('history.draft') : t('history.version', { version });
  const show = (version: number): void =>
    setView({ shown: version, base: version === DRAFT ? latest : Math.max(version - 1, 1) });

  function restore(workflow: Workflow): void {
    closeDialog();
    replaceDraft(workflow, t('history.restored', { version: shown })).catch(toastError);
  }

  return (
    <div className="flex min-h-0 flex-1 gap-4">
      <ul aria-label={t('command.history')} className="w-52 shrink-0 overflow-y-auto">
        <li>
          <button type="button" aria-pressed={shown === DRAFT} onClick={() => show(DRAFT)} className={ENTRY}>
            <span className="font-medium">{nameOf(DRAFT)}</span>
            <span className="text-xs text-muted">{t('history.draftHelp')}</span>
          </button>
        </li>
        {versions.map(({ version, note, createdAt, createdBy }) => (
          <li key={version}>
            <button type="button" aria-pressed={shown === version} onClick={() => show(version)} className={ENTRY}>
              <span className="flex items-center justify-between font-medium">
                {nameOf(version)} {version === latest && <Badge tone="ok">{t('history.latest')}</Badge>}
              </span>
              {note && <span className="line-clamp-3 wrap-anywhere">{note}</span>}
              <span className="truncate text-xs text-muted">
                <RelativeTime at={createdAt} /> · {createdBy}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {error ? (
        <ErrorState className="flex-1" error={error} />
      ) : before && after ? (
        <Comparison key={shown} before={before} after={after}>
          {shown !== DRAFT && can('editor') && (
            <Button variant="primary" icon={RotateCcw} onClick={() => restore(after)}>
              {t('history.restore', { version: shown })}
            </Button>
          )}
          <Field label={t('history.compare')}>
            <Select value={base} onChange={({ target }) => setView({ shown, base: Number(target.value) })}>
              {[DRAFT, ...versions.map(({ version }) => version)].map((version) => (
                <option key={version} value={version}>
                  {nameOf(version)}
                </option>
              ))}
            </Select>
          </Field>
        </Comparison>
      ) : (
        <Spinner className="flex-1" />
      )}
    </div>
  );
}

export function HistoryDialog(): ReactNode {
  const t = useT();
  const { data, error, refetch } = useVersions();
  const hasVersions = data !== undefined && data.versions.length > 0;
  return (
    <Dialog size={hasVersions ? 'full' : 'sm'} title={t('command.history')} onClose={closeDialog}>
      {hasVersions ? (
        <VersionBrowser versions={data.versions} />
      ) : data ? (
        <EmptyState icon={History} title={t('history.none')} description={t('publish.help')}>
          <Button variant="primary" icon={Tag} onClick={() => openDialog({ name: 'publish' })}>
            {t('command.publish')}
          </Button>
        </EmptyState>
      ) : error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : (
        <Spinner />
      )}
    </Dialog>
  );
}
