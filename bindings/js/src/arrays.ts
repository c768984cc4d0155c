/** The arrays that callers give, and why one is refused. */
import { checkOptions, typeName, wholeNumber } from "./errors.js";

/** Items that lie among other data. `stride` and `offset` count the array's elements, as in three.js. */
export interface Strided<Data> {
  array: Data;
  stride: number;
  offset?: number;
}

export type Vectors = Float32Array | Strided<Float32Array>;
export type Codes = Uint8Array | Strided<Uint8Array>;

/** `count` items of `width` elements, the first at the start of `array`. */
export interface Items<Data extends Float32Array | Uint8Array = Float32Array | Uint8Array> {
  what: string;
  array: Data;
  width: number;
  stride: number;
  count: number;
}

export function arrayOf<Data extends Float32Array | Uint8Array>(given: Data | Strided<Data>): Data {
  return ArrayBuffer.isView(given) ? given : given.array;
}

function itemsOf<Data extends Float32Array | Uint8Array>(
  given: Data | Strided<Data>, what: string, width: number, type: string, advice: (found: string) => string,
): Items<Data> {
  const strided = typeName(given) === "Object" && "array" in given;
  const whole = strided ? given.array : (given as Data);
  const found = typeName(whole);
  if (found !== type) throw new TypeError(`${what} must be a ${type}, not ${found}${advice(found)}`);
  if (strided) checkOptions(given, "array", "stride", "offset");
  const stride = strided ? wholeNumber(given.stride, `the stride of ${what}`, width) : width;
  const offset = strided ? wholeNumber(given.offset ?? 0, `the offset of ${what}`, 0, whole.length || stride) : 0;
  const array = (offset ? whole.subarray(offset) : whole) as Data;
  const rest = array.length % stride;
  if (rest && rest < width)
    throw new RangeError(`${what} take ${width} elements each, but the last of these ${array.length} has only ${rest}`);
  return { what, array, width, stride, count: Math.ceil(array.length / stride) };
}

export function vectorsOf(given: Vectors, what: "normals" | "tangents"): Items<Float32Array> {
  return itemsOf(given, what, what === "normals" ? 3 : 4, "Float32Array", (found) =>
    found.startsWith("Uint") ? "; scale pixels to the range -1 to 1 first"
    : found.endsWith("Array") ? "; Float32Array.from converts it" : "");
}

export function codesOf(given: Codes, codeSize: number): Items<Uint8Array> {
  return itemsOf(given, "codes", codeSize, "Uint8Array", (found) =>
    /^(Uint\d+Array|ArrayBuffer)$/.test(found) ? "; pass a Uint8Array over its bytes" : "");
}

/** Bits that the codec never sets usually mean the wrong codec. */
export function checkCodeBits({ array, width, stride, count }: Items<Uint8Array>, codeBits: number): void {
  const usedInLast = codeBits - 8 * (width - 1);
  for (let i = 0; usedInLast < 8 && i < count; i++)
    if (array[i * stride + width - 1]! >> usedInLast)
      throw new RangeError(`code ${i} is wider than ${codeBits} bits, so it is not this codec's; clear any bits of your own first`);
}

/** Refuses floats that are unit vectors only when read as a map's colours. */
export function checkNotColours({ array, stride, count }: Items<Float32Array>): void {
  const SAMPLE = 64;
  const normalAt = (i: number): number[] => [...array.subarray(i * stride, i * stride + 3)];
  if (count < SAMPLE || Math.min(...normalAt(0)) < 0 || Math.abs(Math.hypot(...normalAt(0)) - 1) < 0.01) return;
  const sample = Array.from({ length: SAMPLE }, (_, i) => normalAt(Math.floor((i * count) / SAMPLE)));
  for (const top of [1, 255, 65535]) {
    const fitting = sample.filter((colour) => Math.abs(Math.hypot(...colour.map((c) => (2 * c) / top - 1)) - 1) < 0.15);
    if (fitting.length > 0.75 * SAMPLE && sample.flat().every((c) => c >= 0 && c <= top))
      throw new RangeError(`these are a normal map's colours, from 0 to ${top}: scale them to the range -1 to 1; if they are directions, normalize them`);
  }
}
