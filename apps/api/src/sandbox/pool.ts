import { availableParallelism } from 'node:os';
import { Failure } from '../failure.ts';
import { FairQueue } from '../fair-queue.ts';
import { type Request, TASK_LABELS } from './protocol.ts';
import { SharedClock } from './shared-clock.ts';
import { Thread } from './thread.ts';

export interface TaskOptions {
  /** Counts from the start of the work: not the wait for a worker, nor the loading of a library. */
  readonly timeoutMs: number;
  /** On abort the task is dropped or stopped, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Owners, such as runs, take turns. */
  readonly owner?: string;
}

export interface PoolOptions {
  /** How many quick tasks run at once. */
  readonly cores?: number;
  /** How many more workers may start while slow tasks hold the others. One owner gets half of them. */
  readonly spareWorkers?: number;
  /** How long a worker with nothing to do is kept. */
  readonly idleMs?: number;
}

interface Task extends TaskOptions {
  readonly request: Request;
  readonly owner: string;
  readonly resolve: (value: unknown) => void;
  readonly reject: (reason: unknown) => void;
  /** Ends the task early, wherever it is by now. */
  stop: (reason: unknown) => void;
}

/** A task that runs this long no longer counts against `cores`, so that quick ones do not wait behind it. */
const SLOW_MS = 50;

/** Worker threads, started on demand and stopped when idle, out of time or no longer wanted. */
export class Pool {
  readonly #cores: number;
  readonly #spareWorkers: number;
  readonly #idleMs: number;
  readonly #clock: SharedClock;
  readonly #waiting = new FairQueue<Task>();
  readonly #running = new Map<Task, Thread>();
  readonly #slow = new Set<Task>();
  /** A stack: the warmest worker gets the next task, and the others can run out their idle time. */
  #idle: { thread: Thread; timer: NodeJS.Timeout }[] = [];
  /** One listener for all of a signal's tasks, since adding a listener takes longer the more a signal has. */
  readonly #bySignal = new WeakMap<AbortSignal, Set<Task>>();
  #closed: Failure | undefined;

  constructor({ cores = Math.min(availableParallelism(), 8), spareWorkers = 10, idleMs = 30_000 }: PoolOptions = {}) {
    this.#cores = cores;
    this.#spareWorkers = spareWorkers;
    this.#idleMs = idleMs;
    this.#clock = new SharedClock(cores);
  }

  get workers(): number {
    return this.#running.size + this.#idle.length;
  }

  run(request: Request, { timeoutMs, signal, owner = '' }: TaskOptions): Promise<unknown> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) throw this.#closed;
      const stop = (reason: unknown): void => {
        withdraw();
        reject(reason);
      };
      const task: Task = { request, timeoutMs, signal, owner, resolve, reject, stop };
      const withdraw = this.#waiting.push(owner, task);
      if (signal) this.#tasksOf(signal).add(task);
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#closed ??= new Failure('CANCELED', 'The server is shutting down.');
    while (this.#waiting.size > 0) this.#waiting.shift()?.reject(this.#closed);
    const idle = this.#idle.splice(0);
    for (const { timer } of idle) clearTimeout(timer);
    const threads = [...this.#running.values(), ...idle.map(({ thread }) => thread)];
    await Promise.all(threads.map((thread) => thread.stop(this.#closed)));
  }

  #tasksOf(signal: AbortSignal): Set<Task> {
    const known = this.#bySignal.get(signal);
    if (known) return known;
    const tasks = new Set<Task>();
    this.#bySignal.set(signal, tasks);
    signal.addEventListener('abort', () => {
      for (const task of tasks) task.stop(signal.reason);
      tasks.clear();
    });
    return tasks;
  }

  #dispatch(): void {
    const running = this.#running;
    while (running.size - this.#slow.size < this.#cores && running.size < this.#cores + this.#spareWorkers) {
      const task = this.#waiting.shift((owner) => this.#heldBy(owner) < this.#cores + this.#spareWorkers / 2);
      if (!task) return;
      this.#execute(task).then(task.resolve, task.reject);
    }
  }

  #heldBy(owner: string): number {
    let workers = 0;
    for (const task of this.#running.keys()) if (task.owner === owner) workers++;
    return workers;
  }

  async #execute(task: Task): Promise<unknown> {
    const thread = this.#acquire();
    this.#running.set(task, thread);
    task.stop = (reason) => void thread.stop(reason);
    let stopClock: (() => void) | undefined;
    let slowTimer: NodeJS.Timeout | undefined;
    try {
      return await thread.call(task.request, () => {
        stopClock = this.#clock.start(task.timeoutMs, () => task.stop(timeout(task)));
        slowTimer = setTimeout(() => {
          this.#slow.add(task);
          this.#dispatch();
        }, SLOW_MS);
      });
    } finally {
      stopClock?.();
      clearTimeout(slowTimer);
      this.#running.delete(task);
      this.#slow.delete(task);
      if (task.signal) this.#tasksOf(task.signal).delete(task);
      if (thread.alive) this.#release(thread);
      this.#dispatch();
    }
  }

  #acquire(): Thread {
    for (let idle = this.#idle.pop(); idle; idle = this.#idle.pop()) {
      clearTimeout(idle.timer);
      if (idle.thread.alive) return idle.thread;
    }
    return new Thread();
  }

  #release(thread: Thread): void {
    const retire = (): void => {
      this.#idle = this.#idle.filter((idle) => idle.thread !== thread);
      void thread.stop();
    };
    this.#idle.push({ thread, timer: setTimeout(retire, this.#idleMs).unref() });
  }
}

function timeout({ request, timeoutMs }: Task): Failure {
  const limit = timeoutMs < 1000 ? `${timeoutMs} ms` : `${timeoutMs / 1000} s`;
  const { subject } = TASK_LABELS[request.name];
  return new Failure(
    'TIMEOUT',
    `${subject} was stopped after ${limit}. If it needs longer, raise the node's time limit.`,
  );
}
