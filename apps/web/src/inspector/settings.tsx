import { INPUTS_ID } from '@weir/core';
import type { ReactNode } from 'react';
import { OUTPUTS_ID } from '../canvas/ids.ts';
import { NodeForm } from './node-form.tsx';
import { InputsForm, OutputsForm } from './terminal-forms.tsx';

/** The form of a node or a terminal. It brings the code editors, so it loads apart from the inspector's frame. */
export default function Settings({ id }: { id: string }): ReactNode {
  if (id === INPUTS_ID) return <InputsForm />;
  return id === OUTPUTS_ID ? <OutputsForm /> : <NodeForm id={id} />;
}
