/** A codec as shader source. */
import { checkOptions, chosen } from "./errors.js";
import type { VertexLibrary } from "./vertex-library.js";

const LANGUAGES = { glsl: 1, hlsl: 2, wgsl: 3, msl: 4, c: 5 };
const TARGETS = { rgb10a2: 5 };

export type Language = keyof typeof LANGUAGES;

export interface ShaderOptions {
  /** Starts every name. The default is "npk_", and in C the codec's name and "_". */
  prefix?: string;
  /** In place of the codec's own render target. */
  target?: keyof typeof TARGETS;
}

/** @internal */
export function shaderText(library: VertexLibrary, codec: number, language: Language, options: ShaderOptions, tangentBits: number): string {
  checkOptions(options, "prefix", "target");
  const languageId = chosen(language, "language", LANGUAGES);
  const target = options.target === undefined ? 0 : chosen(options.target, "target", TARGETS);
  const translate = (prefix: number): number => library.create(library.c.shader_text, codec, languageId, target, prefix, tangentBits);
  const pointer = options.prefix === undefined ? translate(0) : library.withText(options.prefix, "a prefix", translate);
  const text = library.text(pointer);
  library.c.npk_shader_free(pointer);
  return text;
}
