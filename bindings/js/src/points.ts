// The caller's vertex buffers, and how they get into a module's memory.
import * as layout from "./generated/layouts.js";
import type { Inliers, Primitive } from "./generated/layouts.js";
import type { Machine } from "./wasm/machine.js";

export type Coordinates = Float32Array | Float64Array;

/** A view of a vertex buffer. Points that are not finite are skipped. */
export interface PointSet {
  positions: Coordinates;
  /** The index of the first point's x. Default 0. */
  offset?: number;
  /** Numbers from one point to the next. Default 3. */
  stride?: number;
  /** Default: all that the array holds. */
  count?: number;
  /** Sixteen numbers, column by column: an affine transform into the world. */
  transform?: ArrayLike<number>;
  /** From findInliers. Points outside it are skipped. */
  inliers?: Inliers;
}

/** A bare array holds x, y and z of one point after another. */
export type Points = Coordinates | PointSet | readonly (Coordinates | PointSet)[];

export interface Mesh extends PointSet {
  /** Three, two or one for each primitive. Default: the vertices in order. */
  indices?: Uint16Array | Uint32Array;
  /** Default "triangles". A triangle's front is the side from which it is counter-clockwise. */
  primitive?: Primitive;
}

/** A bare array is a point cloud. */
export type Meshes = Coordinates | Mesh | readonly (Coordinates | Mesh)[];

export function listSets(given: Meshes): Mesh[] {
  return (Array.isArray(given) ? given : [given]).map((item: Coordinates | Mesh) =>
    ArrayBuffer.isView(item) ? { positions: item, primitive: "points" } : item,
  );
}

/** Puts each array or object in the memory once, however many sets share it. */
export class Uploader {
  readonly #places = new Map<object, number>();

  constructor(readonly machine: Machine) {}

  once(key: object, put: () => number): number {
    const at = this.#places.get(key) ?? put();
    this.#places.set(key, at);
    return at;
  }

  set({ positions, offset = 0, stride = 3, count, transform, inliers }: PointSet): layout.PointSet {
    const m = this.machine;
    // By its tag, since it may come from another realm.
    const kind = positions?.[Symbol.toStringTag];
    if (kind !== "Float32Array" && kind !== "Float64Array") {
      throw new TypeError("pivotry: positions must be a Float32Array or a Float64Array");
    }
    const room = Math.max(Math.floor((positions.length - offset - 3) / stride) + 1, 0);
    const numbers = [offset, stride - 3, room - (count ?? 0), count ?? 0];
    if (!numbers.every((number) => Number.isInteger(number) && number >= 0)) {
      throw new RangeError(
        "pivotry: offset, stride and count must be whole, and lie within the array",
      );
    }
    return {
      data: this.once(positions, () => m.copy(positions)) + offset * positions.BYTES_PER_ELEMENT,
      count: count ?? room,
      stride: stride * positions.BYTES_PER_ELEMENT,
      transform: m.putOptional(layout.mat4, transform as number[] | undefined),
      scalar: kind === "Float32Array" ? "float" : "double",
      inliers: inliers ? this.once(inliers, () => m.put(layout.inliers, inliers)) : 0,
    };
  }
}

/** The two arguments by which C takes points. */
export function putPoints(machine: Machine, points: Points): [sets: number, count: number] {
  const uploader = new Uploader(machine);
  const sets = listSets(points).map((set) => uploader.set(set));
  return [machine.putAll(layout.pointSet, sets), sets.length];
}
