/** A WebAssembly module of the C library: loading it, its memory, and what is open in it. */
import { NormpackError, typeName } from "./errors.js";

type Call = (...args: number[]) => number;
type Shared = "_initialize" | "malloc" | "free" | "error_message" | "open_registry" | "npk_codec_open" | "npk_codec_close";
type Exports<Name extends string> = Record<Name | Shared, Call> & { memory: WebAssembly.Memory };
type Embedded = () => Promise<{ default: string }>;

/** Something open in the library. It is closed some time after its last reference goes. */
export interface Handle {
  readonly pointer: number;
  /** What must stay open for as long. */
  readonly parent?: Handle;
}

const ERROR_SIZE = 1024;

/** The smallest module with SIMD in it: one type, of a function that takes a v128. */
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

interface Views {
  bytes: Uint8Array;
  words: Uint32Array;
  floats: Float32Array;
}

function viewsOf(memory: ArrayBuffer): Views {
  return { bytes: new Uint8Array(memory), words: new Uint32Array(memory), floats: new Float32Array(memory) };
}

export class Library<Name extends string> {
  readonly c: Exports<Name>;
  readonly registry: number;
  readonly #error: number;
  readonly #result: number;
  #views = viewsOf(new ArrayBuffer(0));
  readonly #open = new Map<string, WeakRef<Handle>>();
  readonly #collected = new FinalizationRegistry<() => void>((close) => close());

  constructor(instance: WebAssembly.Instance) {
    this.c = instance.exports as Exports<Name>;
    this.c._initialize();
    this.#error = this.allocate(ERROR_SIZE);
    this.#result = this.allocate(4);
    this.registry = this.create(this.c.open_registry);
  }

  /** A view of this dies when the memory grows, which any allocation may cause. */
  get memory(): ArrayBuffer {
    return this.c.memory.buffer;
  }

  /** Views of all the memory, made anew only when it has grown. */
  get views(): Views {
    if (!this.#views.bytes.length) this.#views = viewsOf(this.memory);
    return this.#views;
  }

  allocate(size: number): number {
    const pointer = size < 2 ** 31 ? this.c.malloc(size) >>> 0 : 0;
    if (!pointer) throw new NormpackError(2, `WebAssembly has no room for ${size} bytes`);
    return pointer;
  }

  borrow<T>(size: number, use: (pointer: number) => T): T {
    const pointer = this.allocate(size);
    try {
      return use(pointer);
    } finally {
      this.c.free(pointer);
    }
  }

  text(pointer: number): string {
    const rest = new Uint8Array(this.memory, pointer >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  withText<T>(text: string, what: string, use: (pointer: number) => T): T {
    if (typeof text !== "string") throw new TypeError(`${what} is a string, not ${typeName(text)}`);
    if (text.includes("\0")) throw new RangeError(`${what} cannot hold a NUL character`);
    const bytes = new TextEncoder().encode(`${text}\0`);
    return this.borrow(bytes.length, (pointer) => {
      this.views.bytes.set(bytes, pointer);
      return use(pointer);
    });
  }

  /** Calls a function whose last parameter is an npk_error. */
  check(call: Call, ...args: number[]): void {
    const status = call(...args, this.#error);
    if (status) throw new NormpackError(status, this.text(this.c.error_message(this.#error)));
  }

  /** The same, for one that returns a pointer through its first parameter. */
  create(call: Call, ...args: number[]): number {
    this.check(call, this.#result, ...args);
    return this.views.words[this.#result / 4]!;
  }

  /** One key opens once, so a loop that never lets the garbage collector run cannot pile them up. */
  handle(key: string, open: () => number, close: Call, parent?: Handle): Handle {
    const known = this.#open.get(key)?.deref();
    if (known) return known;
    const pointer = open();
    const handle = { pointer, parent };
    this.#open.set(key, new WeakRef(handle));
    this.#closeAfter(handle, key, close);
    return handle;
  }

  #closeAfter(handle: Handle, key: string, close: Call): void {
    const { pointer } = handle;
    this.#collected.register(handle, () => {
      close(pointer);
      if (!this.#open.get(key)?.deref()) this.#open.delete(key);
    });
  }

  codec(spec: string): Handle {
    return this.withText(spec, "a spec", (text) =>
      this.handle(`codec ${spec}`, () => this.create(this.c.npk_codec_open, this.registry, text), this.c.npk_codec_close));
  }
}

/** Each byte is a character from "(" on, after a "!" that adds 86 or a "#" that adds 172. */
function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const added = text[i] === "!" ? 86 : text[i] === "#" ? 172 : 0;
    bytes[size++] = added + text.charCodeAt(added ? ++i : i) - 40;
  }
  return bytes.subarray(0, size);
}

const IMPORTS = {
  Math: Math as unknown as WebAssembly.ModuleImports,
  // libc's snprintf brings these along, though the library never prints.
  wasi_snapshot_preview1: { fd_close: () => 0, fd_seek: () => 0, fd_write: () => 0 },
};

/** Returns a function that fetches and compiles the module at its first call, or after a failure. */
export function lazyLibrary<Name extends string>(simd: Embedded, scalar: Embedded = simd): () => Promise<Library<Name>> {
  async function load(): Promise<Library<Name>> {
    const { default: text } = await (WebAssembly.validate(SIMD_PROBE) ? simd : scalar)();
    return new Library((await WebAssembly.instantiate(bytesOf(text), IMPORTS)).instance);
  }
  let loading: Promise<Library<Name>> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
