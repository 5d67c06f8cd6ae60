// Finding the depth of what is under a pixel. Everything is sheared into coordinates in which the
// pixel's ray is the third axis, and the third coordinate is the depth.
import { Matrix4, Vector3 } from "three";
import { axes, pixelRay, pixelSize } from "../camera.js";
import type { Camera, Vec2 } from "../generated/layouts.js";
import { type BoxTree, BRANCHES, LEAF_SIZE, treeOf } from "./box-tree.js";
import type { Piece } from "./drawn.js";
import { cornersOf } from "./surface.js";

/** How near a line or a point must be. */
const REACH_IN_PIXELS = 4;

function shearToRay(camera: Camera, pixel: Vec2): Matrix4 {
  const ray = pixelRay(camera, pixel);
  const [right, up, forward] = Object.values(axes(camera)).map((axis) => new Vector3().copy(axis));
  for (const side of [right, up])
    side.addScaledVector(forward, -side.dot(ray.direction) / forward.dot(ray.direction));
  return new Matrix4()
    .makeBasis(right, up, forward)
    .transpose()
    .setPosition(-right.dot(ray.origin), -up.dot(ray.origin), -forward.dot(camera.eye));
}

class Search {
  /** Of the nearest hit so far. */
  depth = Infinity;
  readonly #toRay: Matrix4;
  readonly #leastDepth: number;
  readonly #reachAtEye: number;
  readonly #reachSlope: number;
  readonly #matrix = new Matrix4();
  readonly #corners = [new Vector3(), new Vector3(), new Vector3()];

  constructor(camera: Camera, pixel: Vec2) {
    this.#toRay = shearToRay(camera, pixel);
    this.#leastDepth = camera.lens.projection === "perspective" ? 0 : camera.lens.nearPlane;
    this.#reachAtEye = REACH_IN_PIXELS * pixelSize(camera, 0);
    this.#reachSlope = REACH_IN_PIXELS * pixelSize(camera, 1) - this.#reachAtEye;
  }

  visit(piece: Piece): void {
    const box = piece.surface.box;
    if (!box) return;
    const root = [box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z];
    for (const transform of piece.transforms) {
      this.#matrix.multiplyMatrices(this.#toRay, transform);
      if (this.#mayHit(piece, root, 0)) {
        const tree = treeOf(piece.surface);
        this.#descend(piece, tree, tree.levels.length - 1, 0);
      }
    }
  }

  #reach(depth: number): number {
    return this.#reachAtEye + this.#reachSlope * depth;
  }

  /** The least or, with a `sign` of -1, minus the greatest of one coordinate over a box. */
  #least(row: number, sign: number, boxes: ArrayLike<number>, at: number): number {
    const m = this.#matrix.elements;
    let sum = sign * m[12 + row];
    for (let axis = 0; axis < 3; axis++) {
      const weight = sign * m[4 * axis + row];
      sum += weight * boxes[at + axis + (weight < 0 ? 3 : 0)];
    }
    return sum;
  }

  #mayHit(piece: Piece, boxes: ArrayLike<number>, at: number): boolean {
    const farthest = -this.#least(2, -1, boxes, at);
    const reach = piece.surface.primitive === "triangles" ? 0 : this.#reach(farthest);
    return !(
      this.#least(0, 1, boxes, at) > reach ||
      this.#least(0, -1, boxes, at) > reach ||
      this.#least(1, 1, boxes, at) > reach ||
      this.#least(1, -1, boxes, at) > reach ||
      this.#least(2, 1, boxes, at) > this.depth ||
      farthest < this.#leastDepth
    );
  }

  #descend(piece: Piece, tree: BoxTree, level: number, node: number): void {
    if (level === 0) {
      for (const primitive of tree.order.subarray(node * LEAF_SIZE, (node + 1) * LEAF_SIZE))
        this.#test(piece, primitive);
      return;
    }
    const boxes = tree.levels[level - 1];
    for (
      let child = node * BRANCHES;
      child < (node + 1) * BRANCHES && 6 * child < boxes.length;
      child++
    ) {
      if (this.#mayHit(piece, boxes, 6 * child)) this.#descend(piece, tree, level - 1, child);
    }
  }

  #test({ surface, facing }: Piece, primitive: number): void {
    const { positions, offset, stride } = surface.vertices;
    const count = cornersOf[surface.primitive];
    for (let i = 0, corner = primitive * count; i < count; i++, corner++) {
      const at = offset + stride * (surface.indices ? surface.indices[corner] : corner);
      this.#corners[i].fromArray(positions, at).applyMatrix4(this.#matrix);
    }
    const [a, b, c] = this.#corners;
    const depth =
      count === 3 ? triangleDepth(a, b, c, facing) : this.#segmentDepth(a, count === 2 ? b : a);
    if (depth > this.#leastDepth && depth < this.depth) this.depth = depth;
  }

  #segmentDepth(a: Vector3, b: Vector3): number {
    const [x, y] = [b.x - a.x, b.y - a.y];
    const t = Math.min(Math.max(-(a.x * x + a.y * y) / (x * x + y * y) || 0, 0), 1);
    const depth = a.z + t * (b.z - a.z);
    return Math.hypot(a.x + t * x, a.y + t * y) <= this.#reach(depth) ? depth : NaN;
  }
}

/** NaN for a miss. */
function triangleDepth(a: Vector3, b: Vector3, c: Vector3, facing: number): number {
  const [u, v, w] = [b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x];
  const inside = (facing >= 0 && Math.min(u, v, w) >= 0) || (facing <= 0 && Math.max(u, v, w) <= 0);
  return inside ? (u * a.z + v * b.z + w * c.z) / (u + v + w) : NaN;
}

export function pickDepth(pieces: Piece[], camera: Camera, pixel: Vec2): number | null {
  const search = new Search(camera, pixel);
  for (const piece of pieces) search.visit(piece);
  return search.depth < Infinity ? search.depth : null;
}
