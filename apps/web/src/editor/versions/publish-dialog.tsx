import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, queryClient, trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { errorMessage } from '../../ui/error-message.ts';
import { Field } from '../../ui/field.tsx';
import { Input } from '../../ui/input.tsx';
import { useT as useUiT } from '../../ui/locales/index.ts';
import { Notice } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.tsx';
import { useAnalysis } from '../analysis-store.ts';
import { closeDialog } from '../dialogs/dialog-store.ts';
import { currentWorkflow, useDocument } from '../document/document-store.ts';
import { useT } from '../locales/index.ts';
import { saveNow } from '../saving/session.ts';
import { useView } from '../view-store.ts';
import { ChangeList } from './change-list.tsx';
import { diffWorkflows } from './diff.ts';
import { useVersion, useVersions } from './use-versions.ts';

function showProblems(): void {
  closeDialog();
  useView.setState({ problemsOpen: true });
}

export function PublishDialog(): ReactNode {
  const t = useT();
  const tUi = useUiT();
  const [note, setNote] = useState('');
  const problemCount = useAnalysis(({ problems }) => problems.length);
  const latest = useVersions().data?.versions[0]?.version;
  const published = useVersion(latest).data?.workflow;
  const publish = useMutation({
    mutationFn: async () =>
      api.workflows.publish.mutate({ id: useDocument.getState().id, note, revision: await saveNow() }),
    onSuccess({ version }) {
      void queryClient.invalidateQueries(trpc.workflows.pathFilter());
      toast(t('publish.done', { version }));
      closeDialog();
    },
  });

  const footer = (
    <>
      <Button onClick={closeDialog}>{tUi('cancel')}</Button>
      <Button type="submit" variant="primary" disabled={problemCount > 0} busy={publish.isPending}>
        {t('publish')}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t('publish.title', { version: (latest ?? 0) + 1 })}
      description={t('publish.help')}
      footer={footer}
      onSubmit={publish.mutate}
      onClose={closeDialog}
    >
      {problemCount > 0 && (
        <Notice
          tone="warn"
          actions={
            <Button size="sm" onClick={showProblems}>
              {t('publish.show')}
            </Button>
          }
        >
          {t('publish.blocked', { count: problemCount })}
        </Notice>
      )}
      {publish.error && <Notice tone="danger">{errorMessage(publish.error)}</Notice>}
      <Field label={t('publish.note')}>
        <Input
          value={note}
          maxLength={1000}
          placeholder={t('publish.notePlaceholder')}
          onChange={(event) => setNote(event.target.value)}
        />
      </Field>
      {published && (
        <section>
          <h3 className="eyebrow mb-2">{t('publish.since', { version: latest })}</h3>
          <ChangeList changes={diffWorkflows(published, currentWorkflow()).changes} />
        </section>
      )}
    </Dialog>
  );
}
