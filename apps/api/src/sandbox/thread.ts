import { Worker } from 'node:worker_threads';
import { Failure } from '../failure.ts';
import { paths } from '../paths.ts';
import { type Reply, type Request, TASK_LABELS } from './protocol.ts';

const HEAP_MB = 1024;
/** Roomy, so that QuickJS meets its own stack limit first and can report it. */
const STACK_MB = 16;

interface Call {
  readonly request: Request;
  readonly onStart: () => void;
  readonly resolve: (value: unknown) => void;
  readonly reject: (reason: unknown) => void;
}

/** One worker thread, doing one task at a time. It keeps the process alive only while it has a task. */
export class Thread {
  readonly #worker = new Worker(paths.sandboxWorker, {
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, stackSizeMb: STACK_MB },
  });
  #call: Call | undefined;
  #alive = true;

  constructor() {
    this.#worker.on('message', (reply: Reply) => this.#receive(reply));
    this.#worker.on('error', (error) => this.#crash(error));
    this.#worker.on('exit', (status) => this.#crash(new Error(`its worker ended with status ${status}`)));
  }

  get alive(): boolean {
    return this.#alive;
  }

  call(request: Request, onStart: () => void): Promise<unknown> {
    this.#worker.ref();
    return new Promise((resolve, reject) => {
      this.#call = { request, onStart, resolve, reject };
      this.#worker.postMessage(request);
    }).finally(() => {
      this.#call = undefined;
      if (this.#alive) this.#worker.unref();
    });
  }

  /** Ends the thread in the middle of whatever it is doing. Its task fails with `reason`. */
  async stop(reason?: unknown): Promise<void> {
    this.#alive = false;
    this.#call?.reject(reason);
    await this.#worker.terminate();
  }

  #receive(reply: Reply): void {
    if (reply.type === 'started') this.#call?.onStart();
    else if (reply.type === 'done') this.#call?.resolve(reply.value);
    else this.#call?.reject(new Failure(reply.code, reply.message));
  }

  #crash(cause: NodeJS.ErrnoException): void {
    this.#alive = false;
    if (!this.#call) return;
    const { subject, code } = TASK_LABELS[this.#call.request.name];
    this.#call.reject(
      cause.code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? new Failure('TOO_LARGE', `${subject} needed more than ${HEAP_MB} MB of memory. Give it a smaller input.`)
        : new Failure(code, `${subject} failed: ${cause.message}`, { cause }),
    );
  }
}
