// A range of a geometry as plain arrays, and what has been worked out about it.
import type { BufferAttribute, InterleavedBufferAttribute } from "three";
import { boundingBox } from "../fit.js";
import type { Box, Primitive } from "../generated/layouts.js";
import { PivotryError } from "../error.js";
import { run } from "../generated/main.js";
import type { Coordinates, PointSet } from "../points.js";

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export interface Vertices {
  positions: Coordinates;
  offset: number;
  stride: number;
  count: number;
}

export const packed = (positions: Coordinates): Vertices => ({
  positions,
  offset: 0,
  stride: 3,
  count: positions.length / 3,
});

export const cornersOf = { triangles: 3, lines: 2, points: 1 } as const;

function gather({ positions, offset, stride }: Vertices, indices: ArrayLike<number>): Vertices {
  const gathered = new Float32Array(3 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    const at = offset + indices[i] * stride;
    for (let axis = 0; axis < 3; axis++) gathered[3 * i + axis] = positions[at + axis];
  }
  return packed(gathered);
}

/** A flag for each vertex, or null if they are all used. */
function markUsed(indices: Uint16Array | Uint32Array, vertexCount: number): Uint8Array | null {
  const CHUNK_SIZE = 16384;
  return run((m) => {
    const [flagsAt, chunkAt] = [m.reserve(vertexCount + 1), m.reserve(4 * CHUNK_SIZE)];
    const flags = new Uint8Array(m.view.buffer, flagsAt, vertexCount).fill(0);
    for (let first = 0; first < indices.length; first += CHUNK_SIZE) {
      const chunk = indices.subarray(first, first + CHUNK_SIZE);
      new Uint32Array(m.view.buffer, chunkAt).set(chunk);
      m.c.pvy_mark_used(chunkAt, chunk.length, flagsAt, vertexCount);
    }
    return flags.includes(0) ? flags.slice() : null;
  });
}

function keepUsed(vertices: Vertices, indices: Uint16Array | Uint32Array): Vertices {
  if (indices.length < vertices.count) return gather(vertices, indices);
  const used = markUsed(indices, vertices.count);
  if (!used) return vertices;
  const kept = new Uint32Array(vertices.count);
  let count = 0;
  for (let i = 0; i < used.length; i++) if (used[i]) kept[count++] = i;
  return gather(vertices, kept.subarray(0, count));
}

export class Surface {
  #drawn?: PointSet;
  #box?: Box | null;

  /** With no indices, the vertices are taken in order. */
  constructor(
    readonly vertices: Vertices,
    readonly primitive: Primitive,
    readonly indices?: Uint16Array | Uint32Array,
  ) {}

  get primitiveCount(): number {
    return Math.floor((this.indices?.length ?? this.vertices.count) / cornersOf[this.primitive]);
  }

  /** Only the vertices that some primitive uses. */
  get drawn(): PointSet {
    return (this.#drawn ??= this.indices ? keepUsed(this.vertices, this.indices) : this.vertices);
  }

  /** Null if no vertex is finite. */
  get box(): Box | null {
    try {
      return this.#box === undefined ? (this.#box = boundingBox(this.drawn)) : this.#box;
    } catch (error) {
      if (error instanceof PivotryError) return (this.#box = null);
      throw error;
    }
  }
}

/** Floats are not copied. Integers, half floats and pairs are. */
export function readVertices(attribute: Attribute): Vertices {
  const { array, count, itemSize } = attribute;
  if (array instanceof Float32Array && itemSize >= 3) {
    return "data" in attribute
      ? { positions: array, offset: attribute.offset, stride: attribute.data.stride, count }
      : { positions: array, offset: 0, stride: itemSize, count };
  }
  const positions = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    positions[3 * i] = attribute.getX(i);
    positions[3 * i + 1] = attribute.getY(i);
    positions[3 * i + 2] = itemSize > 2 ? attribute.getZ(i) : 0;
  }
  return packed(positions);
}

/** A strip and a loop are lines too. */
export type Topology = Primitive | "strip" | "loop";

/** The primitives from the corner `start` up to `end`. */
export function makeSurface(
  vertices: Vertices,
  index: BufferAttribute | null,
  topology: Topology,
  start: number,
  end: number,
): Surface {
  const primitive = topology === "strip" || topology === "loop" ? "lines" : topology;
  const count =
    primitive === topology ? end - start - ((end - start) % cornersOf[primitive]) : end - start;
  const range = index?.array.subarray(start, start + count);
  const indices =
    !range || range instanceof Uint16Array || range instanceof Uint32Array
      ? range
      : Uint32Array.from(range);
  const own = indices
    ? vertices
    : { ...vertices, offset: vertices.offset + start * vertices.stride, count };
  if (primitive === topology) return new Surface(own, primitive, indices);
  const pairs = new Uint32Array(2 * (topology === "loop" ? count : count - 1));
  for (let i = 0; i < pairs.length; i++) {
    const corner = ((i + 1) >> 1) % count;
    pairs[i] = indices ? indices[corner] : corner;
  }
  return new Surface(own, primitive, pairs);
}

interface Cache {
  stamp: unknown[];
  vertices: Vertices;
  surfaces: Map<string, { end: number; surface: Surface }>;
}

const caches = new WeakMap<object, Cache>();

/** More would only pile up, under a draw range that is animated. */
const MOST_CACHED_RANGES = 65536;

/** As makeSurface, but the same object until an attribute's `needsUpdate` is set. */
export function findSurface(
  position: Attribute,
  index: BufferAttribute | null,
  topology: Topology,
  start: number,
  end: number,
): Surface {
  const stamp = [
    position,
    position.array,
    ("data" in position ? position.data : position).version,
    index?.array,
    index?.version,
  ];
  let cache = caches.get(index ?? position);
  if (
    !cache?.stamp.every((part, i) => part === stamp[i]) ||
    cache.surfaces.size > MOST_CACHED_RANGES
  ) {
    caches.set(
      index ?? position,
      (cache = { stamp, vertices: readVertices(position), surfaces: new Map() }),
    );
  }
  // A range takes the place of another that begins where it does, so one that grows keeps one entry.
  const key = `${topology} ${start}`;
  let entry = cache.surfaces.get(key);
  if (entry?.end !== end)
    cache.surfaces.set(
      key,
      (entry = { end, surface: makeSurface(cache.vertices, index, topology, start, end) }),
    );
  return entry.surface;
}
