/** Our glTF extension, as both its writer and the three.js plugin see it. */
export const EXTENSION_NAME = "NORMPACK_frames";

/** Four unsigned bytes: the code, little-endian and padded with zeros. */
export const FRAME_ATTRIBUTE = "_NORMPACK_FRAME";

/** A primitive's `extensions.NORMPACK_frames`. */
export interface FramesJson {
  codec: string;
  /** Absent if the code is a normal alone. */
  tangentBits?: number;
  /** The accessors of each morph target's deltas. */
  targets?: { NORMAL?: number; TANGENT?: number }[];
}
