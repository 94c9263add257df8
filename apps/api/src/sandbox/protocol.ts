export type Variables = Readonly<Record<string, unknown>>;
export type Schema = Readonly<Record<string, unknown>> | boolean;

export interface Check {
  /** A JavaScript expression over `inputs` and `output` that must be true. */
  readonly when: string;
  readonly message: string;
}

export interface Submission {
  readonly schema?: Schema;
  readonly checks: readonly Check[];
  /** The parsed reply if there is a schema, else its text. */
  readonly output: unknown;
  readonly inputs: Variables;
}

export interface DocumentFile {
  /** Where the bytes are on this machine. */
  readonly path: string;
  /** Only a hint that a text is HTML: the bytes decide the type. */
  readonly mime?: string;
  readonly name?: string;
}

/** What a worker can do. */
export interface Tasks {
  /** Gives JSON text, which crosses threads faster than the value would. */
  script(code: string, inputs: Variables): string;
  firstTrue(expressions: readonly string[], variables: Variables): number;
  judge(submission: Submission): string[];
  template(source: string, variables: Variables): string;
  regex(pattern: string, text: string): string;
  jsonPath(path: string, value: unknown): unknown;
  document(file: DocumentFile): Promise<string>;
  sample(schema: Schema, seed: number): unknown;
}

export type TaskName = keyof Tasks;

export interface Request<Name extends TaskName = TaskName> {
  readonly name: Name;
  readonly args: Parameters<Tasks[Name]>;
}

/** A worker answers each request with `started`, once its libraries are loaded, and then with the outcome. */
export type Reply =
  | { readonly type: 'started' }
  | { readonly type: 'done'; readonly value: unknown }
  | { readonly type: 'failed'; readonly code: string; readonly message: string };

/** How messages name each task, and its code for an error that nothing else explains. */
export const TASK_LABELS: Record<TaskName, { readonly subject: string; readonly code: string }> = {
  script: { subject: 'The script', code: 'SCRIPT_ERROR' },
  firstTrue: { subject: 'Testing the cases', code: 'SCRIPT_ERROR' },
  judge: { subject: 'Checking the reply', code: 'SCRIPT_ERROR' },
  template: { subject: 'The template', code: 'TEMPLATE_ERROR' },
  regex: { subject: 'The pattern', code: 'EXTRACT_FAILED' },
  jsonPath: { subject: 'The path', code: 'EXTRACT_FAILED' },
  document: { subject: 'Reading the document', code: 'EXTRACT_FAILED' },
  sample: { subject: 'Making a sample of the schema', code: 'BAD_CONFIG' },
};
