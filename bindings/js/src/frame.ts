/** Tangent frames. */
import { arrayOf, checkCodeBits, checkNotColours, codesOf, vectorsOf, type Codes, type Vectors } from "./arrays.js";
import { runBatch } from "./batch.js";
import { Codec, openCodec, type PackOptions } from "./codec.js";
import { checkOptions, wholeNumber } from "./errors.js";
import type { Handle } from "./library.js";
import { shaderText, type Language, type ShaderOptions } from "./shader.js";
import { tallied } from "./tally.js";

/** Packs a normal, a tangent and a sign, as glTF has them, into one code. It comes from `openFrame`. */
export class Frame {
  /** The normal's codec. Store its `spec` and `tangentBits` beside the codes. */
  readonly codec: Codec;
  readonly tangentBits: number;
  /** The low bits that a code uses: the codec's, the angle's and the sign. */
  readonly codeBits: number;
  /** The bytes of one code: 2 to 4. */
  readonly codeSize: number;
  readonly #handle: Handle;

  /** @internal */
  constructor(codec: Codec, tangentBits: number) {
    const { library, handle } = codec;
    this.codec = codec;
    this.tangentBits = wholeNumber(tangentBits, "tangentBits", 0, 32);
    this.#handle = library.handle(`frame ${handle.pointer} ${tangentBits}`,
      () => library.create(library.c.npk_frame_open, handle.pointer, tangentBits), library.c.npk_frame_close, handle);
    this.codeBits = codec.codeBits + tangentBits + 1;
    this.codeSize = library.c.npk_frame_code_size(this.#handle.pointer);
  }

  /**
   * A tangent is x, y, z and w, of any length; of w, only whether it is negative is kept. One that is
   * zero, not finite or parallel to its normal gets a valid frame, and is reported like a bad normal.
   */
  pack(normals: Vectors, tangents: Vectors, options: PackOptions = {}): Uint8Array {
    checkOptions(options, "into", "tally");
    const given = vectorsOf(normals, "normals");
    checkNotColours(given);
    const { into = new Uint8Array(given.count * this.codeSize), tally } = options;
    const { library } = this.codec;
    tallied(library, tally, false, (seen) =>
      runBatch(library, library.c.npk_frame_pack, this.#handle.pointer,
        [codesOf(into, this.codeSize)], [given, vectorsOf(tangents, "tangents")], seen));
    return arrayOf(into);
  }

  /** Each pair is orthonormal, and w is 1 or -1. `into` names arrays to write, in place of new ones. */
  unpack(codes: Codes, options: { into?: { normals: Vectors; tangents: Vectors } } = {}): { normals: Float32Array; tangents: Float32Array } {
    checkOptions(options, "into");
    const given = codesOf(codes, this.codeSize);
    checkCodeBits(given, this.codeBits);
    const { normals, tangents } = options.into ?? {
      normals: new Float32Array(3 * given.count),
      tangents: new Float32Array(4 * given.count),
    };
    const { library } = this.codec;
    runBatch(library, library.c.npk_frame_unpack, this.#handle.pointer,
      [vectorsOf(normals, "normals"), vectorsOf(tangents, "tangents")], [given]);
    return { normals: arrayOf(normals), tangents: arrayOf(tangents) };
  }

  /** As `Codec.shader`, with `pack_frame` and `unpack_frame` besides. */
  shader(language: Language = "glsl", options: ShaderOptions = {}): string {
    return shaderText(this.codec.library, this.codec.handle.pointer, language, options, this.tangentBits);
  }
}

/** `codec` packs the normal. The tangent's angle around it takes `tangentBits`, and the sign one more. */
export async function openFrame(codec: Codec | string, tangentBits: number): Promise<Frame> {
  return new Frame(codec instanceof Codec ? codec : await openCodec(codec), tangentBits);
}
