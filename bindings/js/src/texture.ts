/** Normal maps as GPU textures. Their WebAssembly is a module of its own, which a viewer never loads. */
import { Codec } from "./codec.js";
import { checkOptions, chosen, flag, typeName } from "./errors.js";
import { lazyLibrary, type Handle, type Library } from "./library.js";
import { samplesOf, sidesOf, type Channels, type NormalMap } from "./pixels.js";

type Name = "texture_open" | "texture_compress" | "npk_texture_close" | "npk_texture_levels" | "npk_texture_size" | "npk_texture_decompress";

const textureLibrary = /* @__PURE__ */ lazyLibrary<Name>(
  () => import("./wasm/texture-simd.js"),
  () => import("./wasm/texture-scalar.js"),
);

const FORMATS = { bc5: 1, eac: 2, rg8: 4, rg16: 5, dxt5nm: 6 };
const EFFORTS = { default: 0, fast: 1, best: 2 };
/** An npk_texture_tally is four uint64_t, then the sum, the sum of squares and the largest. */
const TALLY_SIZE = 128;

export interface TextureOptions {
  /** Whose two components the texels hold. The default is plain x and y, which every engine reads. */
  codec?: Codec | string;
  /** The format's snorm form, in which flat comes back exactly. */
  signed?: boolean;
  /** The map tiles, so its mips take in the opposite edge. */
  wrap?: boolean;
  effort?: keyof typeof EFFORTS;
  /** From 1 to 100: how much the RMS angle may grow, for a smaller file after zstd or gzip. */
  rdo?: number;
}

export interface CompressOptions {
  /** Where x, y and z are. Without it, pixels that evidently are not "rgb" are refused. */
  channels?: Channels;
  /** Negates y, between DirectX's convention and OpenGL's. */
  flipY?: boolean;
  /** False gives the first level alone. */
  mips?: boolean;
}

/** Blocks as a GPU takes them. three.js's CompressedTexture takes a list of these. */
export interface Level {
  data: Uint8Array;
  width: number;
  height: number;
}

export interface Compressed {
  /** Largest first. */
  levels: Level[];
  /** Of the first level, in degrees. */
  errors: { mean: number; rms: number; largest: number };
}

/** An encoder of one format, from `openTexture`. It never changes, and needs no closing. */
export class Texture {
  readonly #library: Library<Name>;
  readonly #handle: Handle;

  /** @internal */
  constructor(library: Library<Name>, format: keyof typeof FORMATS, options: TextureOptions) {
    checkOptions(options, "codec", "signed", "wrap", "effort", "rdo");
    const { codec: given, effort = "default", rdo = 1 } = options;
    if (typeof rdo !== "number") throw new TypeError(`rdo must be a number, not ${typeName(rdo)}`);
    const codec = given === undefined ? undefined : library.codec(given instanceof Codec ? given.spec : given);
    const args = [codec?.pointer ?? 0, chosen(format, "format", FORMATS),
      +flag(options.signed, "signed") + 2 * +flag(options.wrap, "wrap"), chosen(effort, "effort", EFFORTS), rdo];
    this.#library = library;
    this.#handle = library.handle(`texture ${args.join()}`,
      () => library.create(library.c.texture_open, ...args), library.c.npk_texture_close, codec);
  }

  /** Makes the mips and compresses them. Bad texels give a warning, and over 1% outside the codec's domain an error. */
  compress(map: NormalMap, options: CompressOptions = {}): Compressed {
    checkOptions(options, "channels", "flipY", "mips");
    const library = this.#library, { c } = library, texture = this.#handle.pointer;
    const { data, type, channels } = samplesOf(map, options.channels), [width, height] = sidesOf(map);
    const flags = +flag(options.flipY, "flipY"), count = flag(options.mips ?? true, "mips") ? c.npk_texture_levels(width, height) : 1;
    const sizeOf = (levels: number): number => c.npk_texture_size(texture, width, height, levels) >>> 0;
    const size = sizeOf(count);
    return library.borrow(TALLY_SIZE + data.byteLength + size, (tally) => {
      const samples = tally + TALLY_SIZE, blocks = samples + data.byteLength;
      new Uint8Array(library.memory, tally, TALLY_SIZE).fill(0);
      new Uint8Array(library.memory, samples).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
      library.check(c.texture_compress, texture, blocks, size, samples, width, height, type, channels, flags, count, tally);
      const [, invalid, outside] = new BigUint64Array(library.memory, tally, 3), texels = width * height;
      if (invalid) console.warn(`normpack: ${invalid} of ${texels} texels are zero, NaN or infinite, and were taken as flat`);
      if (outside) console.warn(`normpack: ${outside} of ${texels} texels are outside the codec's domain, and were moved to its edge`);
      const [sum = 0, squares = 0, largest = 0] = new Float64Array(library.memory, tally + 32, 3);
      return {
        levels: Array.from({ length: count }, (_, i) => ({
          data: new Uint8Array(library.memory.slice(blocks + (i && sizeOf(i)), blocks + sizeOf(i + 1))),
          width: Math.max(width >> i, 1),
          height: Math.max(height >> i, 1),
        })),
        errors: { mean: sum / texels, rms: Math.sqrt(squares / texels), largest },
      };
    });
  }

  /** One level, from any encoder, to unit normals of three floats. */
  decompress(level: Level): Float32Array {
    const library = this.#library, { c } = library, texture = this.#handle.pointer, data = level?.data;
    if (typeName(data) !== "Uint8Array")
      throw new TypeError(`a level is { data, width, height }, and its data a Uint8Array, not ${typeName(data)}`);
    const [width, height] = sidesOf(level), size = c.npk_texture_size(texture, width, height, 1) >>> 0;
    if (data.length !== size) throw new RangeError(`a level of ${width}x${height} takes ${size} bytes, not ${data.length}`);
    return library.borrow(12 * width * height + size, (normals) => {
      const blocks = normals + 12 * width * height;
      new Uint8Array(library.memory, blocks).set(data);
      library.check(c.npk_texture_decompress, texture, normals, blocks, size, width, height);
      return new Float32Array(library.memory.slice(normals, blocks));
    });
  }
}

/** "bc5" is for desktops, "eac" for phones, and "rg8" and "rg16" are not compressed. "dxt5nm" is only read. */
export async function openTexture(format: keyof typeof FORMATS, options: TextureOptions = {}): Promise<Texture> {
  return new Texture(await textureLibrary(), format, options);
}
