/**
 * Packs unit normals and tangent frames into 8 to 32 bits.
 *
 *     const codec = await openCodec("oct:bits=16");
 *     const codes = codec.pack(normals);
 */
export type { Codes, Strided, Vectors } from "./arrays.js";
export { codecs, openCodec, type Codec, type PackOptions, type SpareOption } from "./codec.js";
export { NormpackError } from "./errors.js";
export { openFrame, type Frame } from "./frame.js";
export type { Channels, NormalMap } from "./pixels.js";
export type { Language, ShaderOptions } from "./shader.js";
export { Tally } from "./tally.js";
export { openTexture, type Compressed, type CompressOptions, type Level, type Texture, type TextureOptions } from "./texture.js";
