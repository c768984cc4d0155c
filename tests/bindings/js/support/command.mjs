import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

/** What the C command prints. */
export function normpack(...args) {
  return execFileSync(`${process.env.BUILD}/normpack`, args, { encoding: "utf8", stdio: "pipe" });
}

/** The BC5 blocks that the command makes of a map's every level, and the same map as floats. */
export function commandBlocks({ data, width, height }) {
  const floats = Float32Array.from(data.filter((_, i) => i % 4 < 3), (value) => value / 127.5 - 1), name = `map-${process.pid}`;
  writeFileSync(`${name}.f32`, floats);
  normpack("texture", `${name}.f32`, `--width=${width}`, "-o", `${name}.dds`);
  const DDS_HEADER_SIZE = 128;
  return { map: { data: floats, width, height }, blocks: readFileSync(`${name}.dds`).subarray(DDS_HEADER_SIZE) };
}
