import type { ReactNode } from 'react';
import { jumpTo } from '../../editor/problem-list.tsx';
import { fitting } from '../inputs.ts';
import { RunForm } from '../run-form.tsx';
import { RefusalDialog } from './refusal-dialog.tsx';
import { remember, requestOrder, start, useSession, workflowFor } from './session.ts';

/** The run form, or the reasons why a run was refused. */
export default function RunDialogs(): ReactNode {
  const { asking, refused, starting, values } = useSession();
  const close = (): void => useSession.setState({ asking: undefined, refused: undefined });
  if (refused) {
    return (
      <RefusalDialog
        problems={refused.problems}
        onClose={close}
        onDryRun={() => requestOrder({ dryRun: true, upTo: refused.order.upTo })}
        onShow={(problem) => {
          close();
          jumpTo(problem);
        }}
      />
    );
  }
  if (!asking) return null;
  const workflow = workflowFor(asking);
  return (
    <RunForm
      workflow={workflow}
      dryRun={asking.dryRun}
      values={fitting(workflow, values)}
      busy={Boolean(starting)}
      onSubmit={(given) => {
        remember(asking, given);
        void start(asking);
      }}
      onClose={(given) => {
        remember(asking, given);
        close();
      }}
    />
  );
}
