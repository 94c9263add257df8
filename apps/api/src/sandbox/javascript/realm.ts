import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
  RELEASE_SYNC,
  Scope,
} from 'quickjs-emscripten';
import { Failure } from '../../failure.ts';
import type { Variables } from '../protocol.ts';
import { clip } from '../wording.ts';

const MB = 2 ** 20;
const WASM_PAGES_PER_MB = 16;
/** QuickJS's own memory limit misses some allocations, so the WebAssembly memory under it is capped instead. */
const MEMORY_MB = 256;
/** WebAssembly memory never shrinks, so an engine that has grown past this is replaced. */
const KEEP_MB = 128;
const STACK_MB = 1;
const USER_FILE = 'user-code';

/** Node has this global, but TypeScript only describes it for browsers. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

let engine: QuickJSWASMModule | undefined;

/** Runs `use` in a fresh JavaScript world that holds the variables and nothing of the host. */
export type WithRealm = <T>(variables: Variables, use: (realm: Realm) => T) => T;

export async function loadJavaScript(): Promise<WithRealm> {
  engine ??= await newQuickJSWASMModuleFromVariant(
    newVariant(RELEASE_SYNC, {
      wasmMemory: new WebAssembly.Memory({ initial: 16 * WASM_PAGES_PER_MB, maximum: MEMORY_MB * WASM_PAGES_PER_MB }),
    }),
  );
  const loaded = engine;
  return (variables, use) => {
    const scope = new Scope();
    try {
      const runtime = scope.manage(loaded.newRuntime({ maxStackSizeBytes: STACK_MB * MB }));
      return use(new Realm(scope.manage(runtime.newContext()), scope, variables));
    } catch (error) {
      // Any other error tore through QuickJS's own code, and may have left it in disorder.
      if (!(error instanceof Failure)) engine = undefined;
      throw error;
    } finally {
      const keep = engine !== undefined && !hasSwollen();
      engine = undefined;
      if (keep) {
        scope.dispose();
        engine = loaded;
      }
    }
  };
}

const hasSwollen = (): boolean => (engine?.getWasmMemory().buffer.byteLength ?? 0) > KEEP_MB * MB;

export class Realm {
  readonly #context: QuickJSContext;
  readonly #scope: Scope;
  readonly #parameters: string;
  readonly #arguments: QuickJSHandle[];

  constructor(context: QuickJSContext, scope: Scope, variables: Variables) {
    this.#context = context;
    this.#scope = scope;
    this.#parameters = Object.keys(variables).join(', ');
    const subject = 'Reading the inputs';
    const parse = this.evaluate('JSON.parse', subject);
    const text = (content: string): QuickJSHandle => scope.manage(context.newString(content));
    // Text crosses twice as fast as its JSON does, but would lose NULs and lone surrogates.
    this.#arguments = Object.values(variables).map((value) =>
      typeof value === 'string' && !/[\0\p{Surrogate}]/u.test(value)
        ? text(value)
        : this.call(parse, [text(JSON.stringify(value ?? null))], subject),
    );
  }

  /** Runs a user's function body over the variables. `subject` names it in errors. */
  run(body: string, subject: string): QuickJSHandle {
    // The body starts on the first line, so that errors give the user's own line numbers.
    const source = `(function (${this.#parameters}) {${escapeLoneSurrogates(body)}\n})`;
    return this.call(this.evaluate(source, subject, USER_FILE), this.#arguments, subject);
  }

  evaluate(source: string, subject: string, file = 'weir'): QuickJSHandle {
    return this.#unwrap(this.#context.evalCode(source, file, { type: 'global' }), subject);
  }

  call(callee: QuickJSHandle, args: QuickJSHandle[], subject: string): QuickJSHandle {
    return this.#unwrap(this.#context.callFunction(callee, this.#context.undefined, args), subject);
  }

  typeOf(handle: QuickJSHandle): string {
    return this.#context.typeof(handle);
  }

  read(handle: QuickJSHandle): unknown {
    return this.#context.dump(handle);
  }

  /** The value, if it is text that came out whole. A NUL or a byte order mark shortens it, and a lone surrogate is replaced. */
  readText(handle: QuickJSHandle): string | undefined {
    if (this.typeOf(handle) !== 'string') return undefined;
    const text = this.#context.getString(handle);
    const length = this.read(this.#scope.manage(this.#context.getProp(handle, 'length')));
    return text.length === length && !text.includes('\ufffd') ? text : undefined;
  }

  #unwrap(result: ReturnType<QuickJSContext['evalCode']>, subject: string): QuickJSHandle {
    if (!result.error) return this.#scope.manage(result.value);
    throw new Failure('SCRIPT_ERROR', `${subject} ${describeThrown(this.read(this.#scope.manage(result.error)))}`);
  }
}

const escapeLoneSurrogates = (code: string): string =>
  code.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);

function describeThrown(thrown: unknown): string {
  const { name, message, stack } = Object(thrown) as Partial<Error>;
  // With no memory left for an error object, QuickJS throws null, or the error cannot be read.
  if ((!thrown && hasSwollen()) || message === 'out of memory') {
    return `ran out of memory (the limit is ${MEMORY_MB} MB). Work on less data at once.`;
  }
  if (typeof message !== 'string') return `threw ${clip(JSON.stringify(thrown, bigIntAsText) ?? 'undefined')}`;
  const line = new RegExp(`${USER_FILE}:(\\d+)`).exec(String(stack))?.[1];
  const what = message === 'stack overflow' ? 'too much recursion' : `${name ?? 'Error'}: ${clip(message)}`;
  return `failed${line ? ` at line ${line}` : ''}: ${what}`;
}

const bigIntAsText = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? `${value}n` : value);
