/** The normal maps that callers give, and why one is refused. */
import { checkNotColours, vectorsOf } from "./arrays.js";
import { chosen, typeName, wholeNumber } from "./errors.js";

/** An ImageData is one. Integers are pixels, and floats are coordinates from -1 to 1. */
export interface NormalMap {
  data: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
  width: number;
  height: number;
}

/** Where x, y and z are in a texel. With two, z is rebuilt. */
const CHANNELS = { rgb: [0, 1, 2], bgr: [2, 1, 0], rg: [0, 1], ag: [3, 1], ra: [0, 3] };
export type Channels = keyof typeof CHANNELS;

/** NPK_SAMPLE_* */
const SAMPLE_TYPES: Record<string, number> = { Uint8Array: 1, Uint8ClampedArray: 1, Uint16Array: 2, Float32Array: 3 };

export function sidesOf({ width, height }: { width: number; height: number }): [number, number] {
  return [wholeNumber(width, "width", 1, 65536), wholeNumber(height, "height", 1, 65536)];
}

/** Why red, green and blue are evidently not x, y and z. Resizing only shortens a normal. */
function doubtAbout(data: NormalMap["data"], count: number, stride: number): string | undefined {
  const half = data.BYTES_PER_ELEMENT === 1 ? 127.5 : 32767.5, seen = Math.min(count, 4096);
  let long = 0, short = 0, misfits = 0, unsignedZ = 0, positiveX = 0, sumX = 0, sumZ = 0;
  for (let i = 0; i < seen; i++) {
    // A step by the golden ratio does not fall in with the rows.
    const at = stride * (seen === count ? i : Math.floor(((i * 0.6180339887) % 1) * count));
    const x = data[at]! / half - 1, y = data[at + 1]! / half - 1, z = data[at + 2]! / half - 1;
    const length = Math.hypot(x, y, z), trueZ2 = 1 - x * x - y * y;
    if (length > 1.1) long++;
    if (length < 0.7) short++;
    if (Math.abs(z * Math.abs(z) - trueZ2) > 0.06) {
      misfits++;
      if (Math.abs(((z + 1) / 2) ** 2 - trueZ2) < 0.02) unsignedZ++;
    }
    if (x > 0) positiveX++;
    sumX += x;
    sumZ += z;
  }
  if (long > 0.1 * seen || short > 0.25 * seen || unsignedZ > Math.max(0.9 * misfits, seen / 1000))
    return 'these pixels are not unit vectors. If blue is not z, channels: "rg" rebuilds it, and "ag" reads a DXT5nm map; if they are sRGB, make them linear';
  if (seen >= 64 && positiveX > 0.99 * seen && sumX > seen / 2 && sumZ < seen / 2)
    return 'z seems to come first, which channels: "bgr" reads';
  return undefined;
}

/** The samples as an npk_image takes them. */
export function samplesOf(map: NormalMap, channels: Channels | undefined): { data: NormalMap["data"]; type: number; channels: number } {
  const data = map?.data, type = SAMPLE_TYPES[typeName(data)];
  if (!type)
    throw new TypeError(`a map is { data, width, height }, and its data one of ${Object.keys(SAMPLE_TYPES).join(", ")}, not ${typeName(data)}`);
  const [width, height] = sidesOf(map), count = width * height, stride = data.length / count;
  if (![2, 3, 4].includes(stride))
    throw new RangeError(`${width}x${height} texels take 2, 3 or 4 samples each, but there are ${data.length} in all`);
  if (channels === undefined) {
    if (stride > 2 && type === SAMPLE_TYPES.Float32Array) checkNotColours(vectorsOf({ array: data as Float32Array, stride }, "normals"));
    const doubt = stride > 2 && type !== SAMPLE_TYPES.Float32Array && doubtAbout(data, count, stride);
    if (doubt) throw new RangeError(`${doubt}; channels: "rgb" takes them as they are`);
    return { data, type, channels: stride };
  }
  const order = chosen(channels, "channels", CHANNELS);
  if (Math.max(...order) >= stride) throw new RangeError(`these texels have ${stride} samples, too few for channels "${channels}"`);
  const picked = new (data.constructor as new (length: number) => typeof data)(count * order.length);
  order.forEach((from, to) => {
    for (let i = 0; i < count; i++) picked[i * order.length + to] = data[i * stride + from]!;
  });
  return { data: picked, type, channels: order.length };
}
