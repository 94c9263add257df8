import type * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { BASE_TYPES } from '../port-type.ts';

const quoted = (names: string[]): string => {
  const shown = names.slice(0, 20).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > shown.length ? ', …' : '');
};

/** Every sentence that validation can say. Each names what is wrong and how to mend it. */
export const en = {
  /** Words the faults that zod finds; without one, zod's English. */
  zodError: undefined as z.core.$ZodErrorMap | undefined,
  rules: {
    name: `Use letters, digits and _, not starting with a digit, ${LIMITS.nameLength} at most.`,
    portType: `Use one of ${BASE_TYPES.join(', ')}, or list<TYPE>.`,
    portRef: 'Write it as NODE.PORT.',
    modelRef: 'Write it as CONNECTION/MODEL.',
    size: 'Write it as WIDTHxHEIGHT, such as 1024x1024.',
    aspectRatio: 'Write it as WIDTH:HEIGHT, such as 16:9.',
  },
  at: (place: string, message: string) => `${place}: ${message}`,

  notAWorkflow: () => 'This is not a Weir workflow. Expected a JSON object with "format", "name" and "nodes".',
  newerFormat: (format: number) => `This workflow has format ${format}, from a newer Weir. Upgrade Weir to open it.`,
  unknownField: (field: string) => `There is no field "${field}". Remove it, or mend its spelling.`,
  tooManyNodes: (count: number) => `There are ${count} nodes; the limit is ${LIMITS.nodes}. Split the workflow.`,
  tooManyEdges: (count: number) => `There are ${count} edges; the limit is ${LIMITS.edges}. Split the workflow.`,
  tooManyBytes: () => 'The workflow is larger than 16 MB. Pass large data as an input or a file.',
  tooDeep: () => `The workflow is nested more than ${LIMITS.jsonDepth} levels deep. Flatten it.`,
  badDefault: (type: string, found: string) => `The default must be ${type}, but it is ${found}.`,

  unknownKind: (kind: string, kinds: string[]) => `There is no kind "${kind}". Use one of ${kinds.join(', ')}.`,
  duplicateId: (id: string) => `Two nodes have the id "${id}". Rename one.`,
  required: () => 'This is empty. Fill it in.',
  badTemplate: (cause: string) => `The template does not parse: ${cause}`,
  badVariable: (name: string) => `"${name}" cannot be a port name. Use letters, digits and _.`,
  reservedName: (name: string) => `The name "${name}" already has a meaning here. Choose another.`,
  badJavaScript: (cause: string) => `The JavaScript does not parse: ${cause}`,
  badPath: (cause: string) => `The JSONPath does not parse: ${cause}`,
  badPattern: (cause: string) => `The pattern does not parse: ${cause}`,
  badRef: (ref: string) => `"${ref}" points to nothing. A $ref must point into this schema.`,
  nOutOfReach: (n: number, inputs: number) => `N is ${n}, but there are only ${inputs} inputs. Lower N or add inputs.`,
  overlapTooLarge: (size: number) => `The overlap must be less than the chunk size, ${size}.`,
  distinctNeedsSchema: () => 'Comparing a field needs a schema. Add one, or leave the field empty.',
  eachNotAllowed: () => 'Only AI and transform nodes can run for each item. Remove "each".',
  eachUnknownPort: (port: string, ports: string[]) =>
    `There is no input "${port}" to take the list from.${ports.length ? ` Use one of ${quoted(ports)}.` : ''}`,
  externalNotAllowed: () => 'Only AI nodes can run as outside tasks. Remove "execution".',

  unknownNode: (ref: string, node: string) => `${ref} names no node: there is no "${node}". Remove or rewire it.`,
  unknownOutput: (node: string, port: string, ports: string[]) =>
    `${node} has no output "${port}".${ports.length ? ` It has ${quoted(ports)}.` : ''}`,
  unknownInput: (node: string, port: string, ports: string[]) =>
    `${node} has no input "${port}".${ports.length ? ` It has ${quoted(ports)}.` : ''}`,
  typeMismatch: (from: string, fromType: string, to: string, toType: string) =>
    `${from} gives ${fromType}, but ${to} takes ${toType}. Convert it with an Extract, Template or Script node.`,
  unwired: (ref: string) => `${ref} has no wire. Connect an output to it.`,
  wiredTwice: (ref: string) => `${ref} has more than one wire. Remove one, or join them with a Merge node.`,
  cycle: (ids: string[]) => `These nodes wait for each other: ${ids.join(' → ')}. Remove one of the wires.`,
};

export type Messages = typeof en;
