/** A geometry's packed normals or tangents. */
import * as THREE from "three";

export type Part = "normal" | "tangent";

/** A codec, with or without tangents. */
export interface Format {
  /** A number of its own, by which shaders choose their decoder. */
  readonly id: number;
  /** Four floats a vertex, for both parts. */
  unpack(codes: Uint8Array, part: Part): Float32Array;
}

/**
 * The GPU gets `data`, which is the codes. To all other code this is an attribute of floats: they are
 * decoded when first read, and the first write turns it into an ordinary attribute.
 */
export class PackedAttribute extends THREE.InterleavedBufferAttribute {
  #floats?: THREE.InterleavedBufferAttribute;

  constructor(codes: THREE.InterleavedBuffer, readonly format: Format, readonly part: Part) {
    super(codes, part === "normal" ? 3 : 4, 0);
  }

  get floats(): THREE.InterleavedBufferAttribute {
    return (this.#floats ??= new THREE.InterleavedBufferAttribute(
      new THREE.InterleavedBuffer(this.format.unpack(this.data.array as Uint8Array, this.part), 4), this.itemSize, 0));
  }

  override get array(): THREE.TypedArray {
    return this.floats.array;
  }

  override set needsUpdate(value: boolean) {
    if (value) this.unpack().needsUpdate = true;
  }

  /** Becomes an ordinary attribute, in every geometry that holds it. */
  unpack(): THREE.InterleavedBufferAttribute {
    Object.assign(this, this.floats, { name: this.name });
    return Object.setPrototypeOf(this, THREE.InterleavedBufferAttribute.prototype) as this;
  }

  override clone(shared?: object): THREE.BufferAttribute {
    if (!shared) return this.floats.clone();
    const { data } = super.clone(shared) as unknown as THREE.InterleavedBufferAttribute;
    return new PackedAttribute(data, this.format, this.part) as unknown as THREE.BufferAttribute;
  }
}

function delegate(names: string[], target: (self: PackedAttribute) => object): void {
  for (const name of names)
    Reflect.set(PackedAttribute.prototype, name, function (this: PackedAttribute, ...args: unknown[]): unknown {
      const to = target(this);
      return Reflect.apply(Reflect.get(to, name), to, args);
    });
}

delegate(["getComponent", "getX", "getY", "getZ", "getW", "toJSON"], (self) => self.floats);
delegate(["setComponent", "setX", "setY", "setZ", "setW", "setXY", "setXYZ", "setXYZW"], (self) => self.unpack());

export function packedPart(geometry: THREE.BufferGeometry, part: Part): PackedAttribute | undefined {
  const attribute = geometry.attributes[part];
  return attribute instanceof PackedAttribute ? attribute : undefined;
}
