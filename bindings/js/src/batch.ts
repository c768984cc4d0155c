/** Takes arrays through a batch call in pieces, which stay in the cache and keep the memory small. */
import type { Items } from "./arrays.js";
import type { VertexLibrary } from "./vertex-library.js";

const PIECE = 2048;
/** Room for a piece of the widest item, a tangent. */
const SLOT = PIECE * 16;

/** Where items lie: the first at `start`, in elements. */
interface Place {
  array: Items["array"];
  start: number;
  stride: number;
}

function copy(to: Place, from: Place, width: number, count: number): void {
  const { array: target, start: toStart, stride: toStride } = to, { array: source, start: fromStart, stride: fromStride } = from;
  // For a few items, making the view would cost more than the loop.
  if (count > 16 && toStride === width && fromStride === width)
    return target.set(source.subarray(fromStart, fromStart + count * width), toStart);
  for (let element = 0; element < width; element++)
    for (let i = 0; i < count; i++) target[toStart + i * toStride + element] = source[fromStart + i * fromStride + element]!;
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
  library.borrow(all.length * SLOT, (slots) => {
    const { bytes, floats } = library.views, args = [handle];
    const inSlot = ({ array, width }: Items, i: number): Place =>
      ({ array: array.BYTES_PER_ELEMENT === 1 ? bytes : floats, start: (slots + i * SLOT) / array.BYTES_PER_ELEMENT, stride: width });
    all.forEach((_, i) => args.push(slots + i * SLOT, 0));
    for (let done = 0; done < count; done += PIECE) {
      const part = Math.min(PIECE, count - done);
      const given = ({ array, stride }: Items): Place => ({ array, start: done * stride, stride });
      inputs.forEach((items, i) => copy(inSlot(items, outputs.length + i), given(items), items.width, part));
      call(...args, part, tally);
      outputs.forEach((items, i) => copy(given(items), inSlot(items, i), items.width, part));
    }
  });
}
