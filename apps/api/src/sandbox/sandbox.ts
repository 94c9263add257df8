import { Pool, type PoolOptions, type TaskOptions } from './pool.ts';
import type { DocumentFile, Schema, Submission, TaskName, Tasks, Variables } from './protocol.ts';
import { isPlain, renderTemplate } from './template.ts';

export type { TaskOptions } from './pool.ts';
export type { Check, DocumentFile, Schema, Submission, Variables } from './protocol.ts';

/**
 * Does the work whose cost a user or a model controls, in threads that can be stopped, so none of it blocks the server.
 * Methods reject with a `Failure`, or with the signal's reason. No thread starts before the first task.
 */
export class Sandbox {
  readonly #pool: Pool;

  constructor(options?: PoolOptions) {
    this.#pool = new Pool(options);
  }

  /** Runs a JavaScript function body, with the inputs as its variables, and gives the JSON that it returns. */
  async script(code: string, inputs: Variables, options: TaskOptions): Promise<unknown> {
    return JSON.parse(await this.#run('script', [code, inputs], options));
  }

  /** The index of the first JavaScript expression that is true, or -1. */
  firstTrue(expressions: readonly string[], variables: Variables, options: TaskOptions): Promise<number> {
    return this.#run('firstTrue', [expressions, variables], options);
  }

  /** The reasons to reject a model's reply: none if it fits the schema and passes every check. */
  async judge(submission: Submission, options: TaskOptions): Promise<string[]> {
    if (submission.schema === undefined && submission.checks.length === 0) return [];
    return this.#run('judge', [submission], options);
  }

  /** Renders a Liquid template. Most prompts are plain, and skip the trip to a worker. */
  async template(source: string, variables: Variables, options: TaskOptions): Promise<string> {
    options.signal?.throwIfAborted();
    return isPlain(source) ? renderTemplate(source, variables) : this.#run('template', [source, variables], options);
  }

  /** Group 1 of the first match, or the whole match if the pattern has no group. */
  regex(pattern: string, text: string, options: TaskOptions): Promise<string> {
    return this.#run('regex', [pattern, text], options);
  }

  /** The value at a singular JSONPath, or the list of any other path's matches. */
  jsonPath(path: string, value: unknown, options: TaskOptions): Promise<unknown> {
    return this.#run('jsonPath', [path, value], options);
  }

  /** The text of a PDF, DOCX, HTML or plain text file. */
  document(file: DocumentFile, options: TaskOptions): Promise<string> {
    return this.#run('document', [file], options);
  }

  /** Placeholder JSON that fits a schema. The same seed gives the same value. */
  sample(schema: Schema, seed: number, options: TaskOptions): Promise<unknown> {
    return this.#run('sample', [schema, seed], options);
  }

  /** Stops every worker. Unfinished and later tasks fail with `CANCELED`. */
  close(): Promise<void> {
    return this.#pool.close();
  }

  #run<Name extends TaskName>(name: Name, args: Parameters<Tasks[Name]>, options: TaskOptions): Result<Name> {
    return this.#pool.run({ name, args }, options) as Result<Name>;
  }
}

type Result<Name extends TaskName> = Promise<Awaited<ReturnType<Tasks[Name]>>>;
