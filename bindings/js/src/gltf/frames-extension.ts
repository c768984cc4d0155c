/** Reads and writes NORMPACK_frames for glTF-Transform. docs/reference/gltf.md specifies it. */
import {
  Extension, ExtensionProperty, PropertyType,
  type Accessor, type GLTF, type IProperty, type Nullable, type Primitive, type ReaderContext, type WriterContext,
} from "@gltf-transform/core";

import { Codec } from "../codec.js";
import { EXTENSION_NAME, FRAME_ATTRIBUTE, type FramesJson } from "../extension.js";
import { Frame } from "../frame.js";
import { vertexLibrary } from "../vertex-library.js";
import { createVectors, DIRECTIONS, disposeUnused, partsOf } from "./parts.js";

// An extension's hooks cannot wait for it.
const library = await vertexLibrary();

type Format = Omit<FramesJson, "targets">;

/** Marks a primitive whose FRAME_ATTRIBUTE holds codes of this format. @internal */
export class PackedFrames extends ExtensionProperty<IProperty & { format: Format }> {
  static override EXTENSION_NAME = EXTENSION_NAME;
  declare extensionName: string;
  declare propertyType: string;
  declare parentTypes: string[];

  protected init(): void {
    this.extensionName = EXTENSION_NAME;
    this.propertyType = "PackedFrames";
    this.parentTypes = [PropertyType.PRIMITIVE];
  }

  protected override getDefaults(): Nullable<IProperty & { format: Format }> {
    return Object.assign(super.getDefaults(), { format: null });
  }

  getFormat(): Format {
    return this.get("format");
  }

  setFormat(format: Format): this {
    return this.set("format", format);
  }
}

/**
 * Register it to write what `packFrames` made, or to read such a file. Reading unpacks, since other
 * transforms would turn a mesh and leave its codes behind.
 */
export class NormpackFrames extends Extension {
  static override readonly EXTENSION_NAME = EXTENSION_NAME;
  override readonly extensionName = EXTENSION_NAME;

  read(context: ReaderContext): this {
    const names = partsOf(this.document);
    const unpacked = new Map<string, Accessor[]>(), packed = new Set<Accessor>();
    for (const [primitive, definition] of this.#definitions(context.jsonDoc.json)) {
      const frames = definition.extensions?.[EXTENSION_NAME] as FramesJson | undefined;
      if (!frames) continue;
      const codes = primitive.getAttribute(FRAME_ATTRIBUTE), index = definition.attributes[FRAME_ATTRIBUTE]!;
      const key = `${index} ${frames.tangentBits} ${frames.codec}`;
      try {
        if (!(codes?.getArray() instanceof Uint8Array) || codes.getType() !== "VEC4" || codes.getNormalized()
          || context.jsonDoc.json.accessors![index]!.sparse)
          throw new Error(`${FRAME_ATTRIBUTE} must be four unsigned bytes, neither normalized nor sparse`);
        if (!unpacked.has(key)) unpacked.set(key, this.#unpack(codes, frames));
      } catch (cause) {
        throw new Error(`cannot read the ${EXTENSION_NAME} of ${names.get(primitive)}: ${(cause as Error).message}`, { cause });
      }
      unpacked.get(key)!.forEach((accessor, i) => primitive.setAttribute(DIRECTIONS[i]!, accessor));
      primitive.setAttribute(FRAME_ATTRIBUTE, null).listTargets().forEach((target, i) => {
        for (const [semantic, deltas] of Object.entries(frames.targets?.[i] ?? {}))
          target.setAttribute(semantic, context.accessors[deltas]!);
      });
      packed.add(codes);
    }
    disposeUnused(packed);
    this.dispose();
    return this;
  }

  write(context: WriterContext): this {
    for (const [primitive, definition] of this.#definitions(context.jsonDoc.json)) {
      const format = primitive.getExtension<PackedFrames>(EXTENSION_NAME)?.getFormat();
      if (!format) continue;
      // glTF lets a target move only the attributes that its primitive has.
      const targets = definition.targets?.map((target) => {
        const { NORMAL, TANGENT } = target;
        delete target.NORMAL;
        delete target.TANGENT;
        return { NORMAL, TANGENT };
      });
      const movesDirections = targets?.some(({ NORMAL, TANGENT }) => (NORMAL ?? TANGENT) !== undefined);
      (definition.extensions ??= {})[EXTENSION_NAME] = movesDirections ? { ...format, targets } : format;
    }
    return this;
  }

  /** The document and its JSON have their meshes in the same order. */
  #definitions(json: GLTF.IGLTF): [Primitive, GLTF.IMeshPrimitive][] {
    return this.document.getRoot().listMeshes().flatMap((mesh, m) =>
      mesh.listPrimitives().map((primitive, p): [Primitive, GLTF.IMeshPrimitive] => [primitive, json.meshes![m]!.primitives[p]!]));
  }

  /** The normals, and then the tangents if there are any. */
  #unpack(accessor: Accessor, { codec: spec, tangentBits }: Format): Accessor[] {
    const codec = new Codec(library, spec), codes = { array: accessor.getArray() as Uint8Array, stride: 4 };
    if (tangentBits === undefined) return [createVectors(this.document, accessor, 3, codec.unpack(codes))];
    const { normals, tangents } = new Frame(codec, tangentBits).unpack(codes);
    return [createVectors(this.document, accessor, 3, normals), createVectors(this.document, accessor, 4, tangents)];
  }
}
