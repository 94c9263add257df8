/** A value that is loaded again once it is older than `freshMs`. Callers share one load, and a failure is not kept. */
export class Cached<T> {
  readonly #freshMs: number;
  readonly #load: () => Promise<T>;
  #value: Promise<T> | undefined;
  #staleAt = 0;

  constructor(freshMs: number, load: () => Promise<T>) {
    this.#freshMs = freshMs;
    this.#load = load;
  }

  get(): Promise<T> {
    if (this.#value && performance.now() < this.#staleAt) return this.#value;
    const loading = this.#load();
    this.#value = loading;
    this.#staleAt = performance.now() + this.#freshMs;
    loading.catch(() => this.#value === loading && this.forget());
    return loading;
  }

  forget(): void {
    this.#value = undefined;
  }
}
