// For all the JavaScript in the tree. `.ci/run lint` installs these packages and runs it.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build*/", "bindings/js/{build,dist}/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["**/*.{mjs,cjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/libs/shader/run-wgsl.cjs"],
    languageOptions: { globals: { gpu: false, GPUBufferUsage: false, GPUMapMode: false } },
  },
  { files: ["tools/page/web/*.js", "tests/bindings/js/page/*.js"], languageOptions: { globals: globals.browser } },
];
