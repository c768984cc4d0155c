/** What the guard met in a batch: counted for the caller, or else warned of. */
import { typeName } from "./errors.js";
import type { VertexLibrary } from "./vertex-library.js";

/**
 * Pass one to `pack` to get counts in place of warnings. Each call adds to it. An index counts
 * through all the calls, and is null while its count is 0.
 */
export class Tally {
  /** Normals seen. */
  count = 0;
  /** Normals that were zero, NaN or infinite. */
  invalid = 0;
  firstInvalid: number | null = null;
  /** Normals outside the codec's domain. */
  outOfDomain = 0;
  firstOutOfDomain: number | null = null;
  /** Tangents that were zero, not finite, or parallel to their normal. */
  invalidTangents = 0;
  firstInvalidTangent: number | null = null;
}

/** An npk_tally is 16 uint64_t: the count, and then these pairs. */
const TALLY_WORDS = 16;
const FINDINGS = [
  ["invalid", "firstInvalid", "normals are zero, NaN or infinite, and were packed as the facing axis"],
  ["outOfDomain", "firstOutOfDomain", "normals are outside the codec's domain, where the error may be large"],
  ["invalidTangents", "firstInvalidTangent", "tangents are zero, not finite or parallel to their normal, and were given the angle 0"],
] as const;

/** Gives `pack` an npk_tally. With `spare`, invalid normals are meant, and need no warning. @internal */
export function tallied(library: VertexLibrary, tally: Tally | undefined, spare: boolean, pack: (pointer: number) => void): void {
  if (tally !== undefined && !(tally instanceof Tally)) throw new TypeError(`tally must be a Tally, not ${typeName(tally)}`);
  library.borrow(8 * TALLY_WORDS, (pointer) => {
    library.views.bytes.fill(0, pointer, pointer + 8 * TALLY_WORDS);
    pack(pointer);
    // No array has 2^32 normals, so the low half is all of a count.
    const word = (i: number): number => library.views.words[pointer / 4 + 2 * i]!;
    const seen = word(0);
    FINDINGS.forEach(([countName, firstName, finding], i) => {
      const count = word(1 + 2 * i), first = word(2 + 2 * i);
      if (!count) return;
      if (tally) {
        tally[firstName] ??= tally.count + first;
        tally[countName] += count;
      } else if (!spare || countName !== "invalid") {
        console.warn(`normpack: ${count} of ${seen} ${finding}; the first is at ${first}`);
      }
    });
    if (tally) tally.count += seen;
  });
}
