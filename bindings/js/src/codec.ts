/** Normals. */
import { arrayOf, checkCodeBits, checkNotColours, codesOf, vectorsOf, type Codes, type Vectors } from "./arrays.js";
import { runBatch } from "./batch.js";
import { checkOptions, flag, NormpackError } from "./errors.js";
import type { Handle } from "./library.js";
import { shaderText, type Language, type ShaderOptions } from "./shader.js";
import { tallied, type Tally } from "./tally.js";
import { vertexLibrary, type VertexLibrary } from "./vertex-library.js";

export interface PackOptions {
  /** Where to write, in place of a new array. Its array is returned. */
  into?: Codes;
  tally?: Tally;
}

export interface SpareOption {
  /** An invalid normal packs as `spareCode`, and that unpacks as (0, 0, 0). */
  spare?: boolean;
}

/** An open codec, from `openCodec`. It never changes, and needs no closing. */
export class Codec {
  /** The canonical spec, with every option. Store it beside the codes. */
  readonly spec: string;
  /** The spec's `bits`: the precision of one normal. */
  readonly bits: number;
  /** The low bits that a code may use: `bits`, or more if its fields are padded. */
  readonly codeBits: number;
  /** The bytes of one code: 1 to 4. */
  readonly codeSize: number;
  /** A code that `pack` never writes unasked, to mean "no normal"; null if the codec has none. */
  readonly spareCode: number | null;
  /** "simd128" or "scalar". Both give the same bits. */
  readonly isa: string;
  /** @internal */
  readonly library: VertexLibrary;
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(library: VertexLibrary, spec: string) {
    this.library = library;
    this.handle = library.codec(spec);
    const { c } = library, codec = this.handle.pointer;
    this.spec = library.text(c.npk_codec_spec(codec));
    this.bits = c.codec_bits(codec);
    this.codeBits = c.code_bits(codec);
    this.codeSize = c.npk_codec_code_size(codec);
    this.spareCode = library.borrow(4, (code) =>
      c.npk_codec_spare_code(codec, code) ? library.views.words[code / 4]! : null);
    this.isa = library.text(c.codec_isa(codec));
  }

  /**
   * Three floats a normal, of any length, to `codeSize` little-endian bytes each. Those that are
   * zero, NaN, infinite or outside the codec's domain still get a code. They are counted in `tally`;
   * without one, there is a warning.
   */
  pack(normals: Vectors, options: PackOptions & SpareOption = {}): Uint8Array {
    checkOptions(options, "into", "tally", "spare");
    const given = vectorsOf(normals, "normals");
    checkNotColours(given);
    const { into = new Uint8Array(given.count * this.codeSize), tally } = options;
    const { library } = this, spare = this.#usesSpare(options);
    const call = spare ? library.c.npk_pack_with_spare : library.c.npk_pack;
    tallied(library, tally, spare, (seen) =>
      runBatch(library, call, this.handle.pointer, [codesOf(into, this.codeSize)], [given], seen));
    return arrayOf(into);
  }

  /** Codes to unit normals. A code wider than `codeBits` is refused. */
  unpack(codes: Codes, options: { into?: Vectors } & SpareOption = {}): Float32Array {
    checkOptions(options, "into", "spare");
    const given = codesOf(codes, this.codeSize);
    checkCodeBits(given, this.codeBits);
    const { into = new Float32Array(3 * given.count) } = options;
    const { library } = this;
    const call = this.#usesSpare(options) ? library.c.npk_unpack_with_spare : library.c.npk_unpack;
    runBatch(library, call, this.handle.pointer, [vectorsOf(into, "normals")], [given]);
    return arrayOf(into);
  }

  /** The codec as shader source, with its options baked in. */
  shader(language: Language = "glsl", options: ShaderOptions = {}): string {
    return shaderText(this.library, this.handle.pointer, language, options, 0);
  }

  #usesSpare(options: SpareOption): boolean {
    const spare = flag(options.spare, "spare");
    if (spare && this.spareCode === null) throw new NormpackError(1, `${this.spec} has no spare code`);
    return spare;
  }
}

/** Opens NAME[:key=value,...], such as "oct:bits=24,precise=true". */
export function openCodec(spec: string): Promise<Codec>;
export async function openCodec(spec: string, options?: unknown): Promise<Codec> {
  if (typeof options === "object") throw new TypeError('options go in the spec, as in "oct:bits=24"');
  return new Codec(await vertexLibrary(), spec);
}

/** The names that `openCodec` knows. */
export async function codecs(): Promise<string[]> {
  const library = await vertexLibrary();
  const names: string[] = [];
  for (let name; (name = library.c.npk_registry_name(library.registry, names.length)); ) names.push(library.text(name));
  return names;
}
