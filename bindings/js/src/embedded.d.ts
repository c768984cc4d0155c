/** What build.mjs writes to dist/wasm: a module's bytes, as text. */
declare module "*-simd.js" {
  const bytes: string;
  export default bytes;
}

declare module "*-scalar.js" {
  const bytes: string;
  export default bytes;
}
