/** The module of codecs, frames and shader text. */
import { lazyLibrary, type Library } from "./library.js";

type Name =
  | "npk_registry_name"
  | "npk_codec_spec" | "npk_codec_code_size" | "npk_codec_spare_code" | "codec_bits" | "code_bits" | "codec_isa"
  | "npk_pack" | "npk_unpack" | "npk_pack_with_spare" | "npk_unpack_with_spare"
  | "npk_frame_open" | "npk_frame_close" | "npk_frame_code_size" | "npk_frame_pack" | "npk_frame_unpack"
  | "shader_text" | "npk_shader_free";

export type VertexLibrary = Library<Name>;

export const vertexLibrary = /* @__PURE__ */ lazyLibrary<Name>(
  () => import("./wasm/vertex-simd.js"),
  () => import("./wasm/vertex-scalar.js"),
);

const viewerLibrary = /* @__PURE__ */ lazyLibrary<Name>(() => import("./wasm/viewer-scalar.js"));

/** The usual codecs of a mesh come in a smaller download, without the others and without SIMD. */
export function smallestLibraryFor(spec: string): Promise<VertexLibrary> {
  return /^(oct|hexband):/.test(spec) ? viewerLibrary() : vertexLibrary();
}
