import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { Workflow } from '@weir/core';
import { createWorkflow } from '../editor/files/create-workflow.ts';
import { type RunMode, requestRunOnOpening } from '../editor/view-store.ts';
import { toastError } from '../ui/toast.tsx';

interface Opening {
  workflow: Workflow | Promise<Workflow>;
  run?: RunMode;
}

/** Saves a workflow as a new draft and opens it in the editor, which may then run it at once. */
export function useOpenNew(): UseMutationResult<void, unknown, Opening> {
  const navigate = useNavigate();
  return useMutation({
    async mutationFn({ workflow, run }: Opening) {
      const workflowId = await createWorkflow(await workflow);
      if (run) requestRunOnOpening(workflowId, run);
      await navigate({ to: '/workflows/$workflowId', params: { workflowId } });
    },
    onError: toastError,
  });
}
