/**
 * Times tasks that share a few cores. With more tasks than cores it runs slower in proportion, since each task then
 * spends part of its time waiting for a core, and waiting is not timed.
 */
export class SharedClock {
  readonly #cores: number;
  #tasks = 0;
  #nowMs = 0;
  #readAtMs = performance.now();

  constructor(cores: number) {
    this.#cores = cores;
  }

  /** Counts one more task, and calls `expire` when it has had its time. Returns the function that ends the count. */
  start(limitMs: number, expire: () => void): () => void {
    const deadlineMs = this.#read() + limitMs;
    let stopped = false;
    const check = (): void => {
      if (stopped) return;
      const leftMs = deadlineMs - this.#read();
      if (leftMs > 0) timer = wait(leftMs);
      else expire();
    };
    // Timers run before messages are read. The immediate lets a result that came during a busy spell count.
    const wait = (ms: number): NodeJS.Timeout => setTimeout(() => setImmediate(check), Math.min(ms, 2 ** 31 - 1));
    let timer = wait(limitMs);
    this.#tasks++;
    return () => {
      stopped = true;
      clearTimeout(timer);
      this.#read();
      this.#tasks--;
    };
  }

  #read(): number {
    const realMs = performance.now();
    this.#nowMs += (realMs - this.#readAtMs) / Math.max(1, this.#tasks / this.#cores);
    this.#readAtMs = realMs;
    return this.#nowMs;
  }
}
