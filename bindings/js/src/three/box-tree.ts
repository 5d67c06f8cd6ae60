// A bounding volume hierarchy that is quick to build: the primitives are sorted into the cells of a
// grid along the Z-order curve, and each box holds a run of neighbours.
import { cornersOf, type Surface } from "./surface.js";

export const LEAF_SIZE = 16;
export const BRANCHES = 4;
const MOST_GRID_BITS = 6;

export interface BoxTree {
  /** The primitives' numbers, leaf by leaf. */
  order: Uint32Array;
  /** From the leaves up to the root. A box is its least x, y and z and then its greatest. */
  levels: Float32Array[];
}

function findCells(
  { vertices, indices, primitive, primitiveCount, box }: Surface,
  bits: number,
): Uint32Array {
  const { positions, offset, stride } = vertices;
  const { min, max } = box ?? { min: { x: 0, y: 0, z: 0 }, max: { x: 0, y: 0, z: 0 } };
  const side = 1 << bits;
  const scale = (side - 0.01) / (Math.max(max.x - min.x, max.y - min.y, max.z - min.z) || 1);
  // Two zeros between each two bits.
  const spread = Uint32Array.from({ length: side }, (_, i) => parseInt(i.toString(2), 8));
  const corners = cornersOf[primitive];
  const cells = new Uint32Array(primitiveCount);
  for (let i = 0; i < primitiveCount; i++) {
    const at = offset + stride * (indices ? indices[i * corners] : i * corners);
    cells[i] =
      spread[((positions[at] - min.x) * scale) & (side - 1)] |
      (spread[((positions[at + 1] - min.y) * scale) & (side - 1)] << 1) |
      (spread[((positions[at + 2] - min.z) * scale) & (side - 1)] << 2);
  }
  return cells;
}

function sortByCell(surface: Surface): Uint32Array {
  const bits = Math.min(Math.floor(Math.log2(surface.primitiveCount) / 3), MOST_GRID_BITS);
  const cells = findCells(surface, bits);
  const starts = new Uint32Array((1 << (3 * bits)) + 1);
  for (let i = 0; i < cells.length; i++) starts[cells[i] + 1]++;
  for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
  const order = new Uint32Array(cells.length);
  for (let i = 0; i < cells.length; i++) order[starts[cells[i]]++] = i;
  return order;
}

function boundLeaves({ vertices, indices, primitive }: Surface, order: Uint32Array): Float32Array {
  const { positions, offset, stride } = vertices;
  const corners = cornersOf[primitive];
  const boxes = new Float32Array(6 * Math.ceil(order.length / LEAF_SIZE));
  for (let first = 0, box = 0; first < order.length; first += LEAF_SIZE, box += 6) {
    let [left, bottom, back, right, top, front] = [
      Infinity,
      Infinity,
      Infinity,
      -Infinity,
      -Infinity,
      -Infinity,
    ];
    for (let i = first; i < first + LEAF_SIZE && i < order.length; i++) {
      for (let corner = order[i] * corners, end = corner + corners; corner < end; corner++) {
        const at = offset + stride * (indices ? indices[corner] : corner);
        const x = positions[at],
          y = positions[at + 1],
          z = positions[at + 2];
        if (x < left) left = x;
        if (x > right) right = x;
        if (y < bottom) bottom = y;
        if (y > top) top = y;
        if (z < back) back = z;
        if (z > front) front = z;
      }
    }
    boxes.set([left, bottom, back, right, top, front], box);
  }
  return boxes;
}

function boundParents(children: Float32Array): Float32Array {
  const boxes = new Float32Array(6 * Math.ceil(children.length / 6 / BRANCHES));
  for (let child = 0; 6 * child < children.length; child++) {
    const box = 6 * Math.floor(child / BRANCHES);
    for (let side = 0; side < 6; side++) {
      const value = children[6 * child + side];
      boxes[box + side] =
        child % BRANCHES === 0 ? value : (side < 3 ? Math.min : Math.max)(boxes[box + side], value);
    }
  }
  return boxes;
}

const trees = new WeakMap<Surface, BoxTree>();

/** It is built at the first call. The surface must have a primitive. */
export function treeOf(surface: Surface): BoxTree {
  let tree = trees.get(surface);
  if (!tree) {
    const order = sortByCell(surface);
    const levels = [boundLeaves(surface, order)];
    while (levels[levels.length - 1].length > 6)
      levels.push(boundParents(levels[levels.length - 1]));
    trees.set(surface, (tree = { order, levels }));
  }
  return tree;
}
