import { useMutation } from '@tanstack/react-query';
import { CopyPlus, Download, Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan } from '../accounts/session.ts';
import { api, queryClient, trpc } from '../api/client.ts';
import { RunBatchItem } from '../batches/run-batch-item.tsx';
import { createCopy } from '../editor/files/create-workflow.ts';
import { exportWorkflow } from '../editor/files/workflow-file.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { Field } from '../ui/field.tsx';
import { Input } from '../ui/input.tsx';
import { useT as useUiT } from '../ui/locales/index.ts';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { toast, toastError } from '../ui/toast.tsx';
import { useT } from './locales/index.ts';

interface Named {
  id: string;
  name: string;
}

const refreshList = (): Promise<void> => queryClient.invalidateQueries(trpc.workflows.list.queryFilter());

function RenameDialog({ id, name, onClose }: Named & { onClose: () => void }): ReactNode {
  const t = useT();
  const [typed, setTyped] = useState(name);
  const rename = useMutation({
    async mutationFn() {
      const { draft, revision } = await api.workflows.get.query({ id });
      await api.workflows.saveDraft.mutate({ id, revision, workflow: { ...draft, name: typed.trim() } });
      await refreshList();
    },
    onSuccess: onClose,
  });
  const footer = (
    <>
      <Button onClick={onClose}>{useUiT()('cancel')}</Button>
      <Button type="submit" variant="primary" disabled={!typed.trim()} busy={rename.isPending}>
        {t('rename')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('rename')} footer={footer} onSubmit={rename.mutate} onClose={onClose}>
      <Field label={t('name')} error={rename.error && errorMessage(rename.error)}>
        <Input value={typed} onChange={(event) => setTyped(event.target.value)} />
      </Field>
    </Dialog>
  );
}

/** What can be done with a workflow without opening it. */
export function WorkflowMenu({ id, name }: Named): ReactNode {
  const t = useT();
  const disabled = !useCan('editor');
  const [isRenaming, setIsRenaming] = useState(false);
  const withDraft = (use: typeof exportWorkflow | typeof createCopy): Promise<unknown> =>
    api.workflows.get
      .query({ id })
      .then(({ draft }): unknown => use(draft))
      .catch(toastError);

  async function remove(): Promise<void> {
    await api.workflows.remove.mutate({ id });
    const restore = (): unknown => api.workflows.restore.mutate({ id }).then(refreshList, toastError);
    toast(t('deleted', { name }), { label: t('undo'), run: restore });
    await refreshList();
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} size="sm" label={t('actionsFor', { name })} className="relative" />}>
        <MenuItem icon={Pencil} disabled={disabled} onSelect={() => setIsRenaming(true)}>
          {t('rename')}
        </MenuItem>
        <MenuItem icon={CopyPlus} disabled={disabled} onSelect={() => withDraft(createCopy)}>
          {t('duplicate')}
        </MenuItem>
        <RunBatchItem workflowId={id} />
        <MenuItem icon={Download} onSelect={() => withDraft(exportWorkflow)}>
          {t('export')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} disabled={disabled} danger onSelect={() => remove().catch(toastError)}>
          {t('delete')}
        </MenuItem>
      </Menu>
      {isRenaming && <RenameDialog id={id} name={name} onClose={() => setIsRenaming(false)} />}
    </>
  );
}
