/** Takes arrays through a batch call in pieces, which stay in the cache and keep the memory small. */
import type { Items } from "./arrays.js";
import type { VertexLibrary } from "./vertex-library.js";

const PIECE = 2048;
/** Room for a piece of the widest item, a tangent. */
const SLOT = PIECE * 16;

type Data = Items["array"];

function copy(to: Data, toStride: number, from: Data, fromStride: number, width: number, count: number): void {
  if (toStride === width && fromStride === width) return to.set(from.subarray(0, count * width));
  for (let element = 0; element < width; element++)
    for (let i = 0; i < count; i++) to[i * toStride + element] = from[i * fromStride + element]!;
}

/** The batch calls take a handle, a pointer and a stride for each array, a count and perhaps a tally. */
export function runBatch(
  library: VertexLibrary, call: (...args: number[]) => number, handle: number,
  outputs: Items[], inputs: [Items, ...Items[]], tally = 0,
): void {
  const { count, what } = inputs[0];
  const all = [...outputs, ...inputs];
  for (const items of all)
    if (items.count !== count)
      throw new RangeError(`${count} ${what} need as many ${items.what}, not ${items.count}`);
  library.borrow(all.length * SLOT, (start) => {
    const slots = new Map(all.map((items, i) => {
      const View = items.array.BYTES_PER_ELEMENT === 1 ? Uint8Array : Float32Array;
      return [items, new View(library.memory, start + i * SLOT, PIECE * items.width)];
    }));
    const buffers: number[] = [];
    for (const slot of slots.values()) buffers.push(slot.byteOffset, 0);
    for (let done = 0; done < count; done += PIECE) {
      const part = Math.min(PIECE, count - done);
      for (const from of inputs)
        copy(slots.get(from)!, from.width, from.array.subarray(done * from.stride), from.stride, from.width, part);
      call(handle, ...buffers, part, tally);
      for (const to of outputs)
        copy(to.array.subarray(done * to.stride), to.stride, slots.get(to)!, to.width, to.width, part);
    }
  });
}
