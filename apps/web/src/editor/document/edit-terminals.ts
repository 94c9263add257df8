import { INPUTS_ID, type Workflow, type WorkflowInput } from '@weir/core';
import { mapSources, movePort } from './edit-refs.ts';
import { patched, withKeyRenamed, withoutKey } from './records.ts';

/** Adds a workflow input, or replaces the one of that name. */
export const setInput = (workflow: Workflow, name: string, input: WorkflowInput): Workflow => ({
  ...workflow,
  inputs: { ...workflow.inputs, [name]: patched(input, {}) },
});

/** Keeps the input's wires. */
export function renameInput(workflow: Workflow, name: string, newName: string): Workflow {
  const inputs = withKeyRenamed(workflow.inputs ?? {}, name, newName);
  return mapSources({ ...workflow, inputs }, movePort(INPUTS_ID, name, newName));
}

export function removeInput(workflow: Workflow, name: string): Workflow {
  return mapSources({ ...workflow, inputs: withoutKey(workflow.inputs ?? {}, name) }, movePort(INPUTS_ID, name));
}

/** Adds a workflow output, or points the one of that name at another `NODE.PORT`. */
export const setOutput = (workflow: Workflow, name: string, from: string): Workflow => ({
  ...workflow,
  outputs: { ...workflow.outputs, [name]: from },
});

export const renameOutput = (workflow: Workflow, name: string, newName: string): Workflow => ({
  ...workflow,
  outputs: withKeyRenamed(workflow.outputs ?? {}, name, newName),
});

export const removeOutput = (workflow: Workflow, name: string): Workflow => ({
  ...workflow,
  outputs: withoutKey(workflow.outputs ?? {}, name),
});
