import type { ReactNode } from 'react';
import { jumpTo } from '../../editor/problem-list.tsx';
import { RunForm } from '../run-form.tsx';
import { RefusalDialog } from './refusal-dialog.tsx';
import { remember, requestOrder, start, useSession, valuesFor, workflowFor } from './session.ts';

/** The run form, or the reasons why a run was refused. */
export default function RunDialogs(): ReactNode {
  const { asking, refused, starting } = useSession();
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
  return (
    <RunForm
      workflow={workflowFor(asking)}
      dryRun={asking.dryRun}
      values={valuesFor(asking)}
      busy={Boolean(starting)}
      onSubmit={(given) => {
        remember(asking, given);
        void start(asking, given);
      }}
      onClose={(given) => {
        remember(asking, given);
        close();
      }}
    />
  );
}
