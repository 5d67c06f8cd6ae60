// What three.js would draw of an object, as surfaces and the transforms that place them.
import { BackSide, Box3, DoubleSide, Matrix4, Mesh, Vector3 } from "three";
import type { BatchedMesh, BufferGeometry, Camera, InstancedMesh, Material, Object3D } from "three";
import type { Inliers } from "../generated/layouts.js";
import type { Mesh as LibraryMesh, PointSet } from "../points.js";
import {
  type Attribute,
  findSurface,
  makeSurface,
  packed,
  Surface,
  type Topology,
  type Vertices,
} from "./surface.js";

export interface Piece {
  surface: Surface;
  /** Into the world, one for each instance. */
  transforms: Matrix4[];
  /** 1 if only counter-clockwise triangles show, -1 if only clockwise ones, and 0 if both do. */
  facing: number;
  /** Its material shows the back of its triangles. */
  isInside: boolean;
  /** The inside of a sky box is drawn, but is nothing to grab or to keep in range. */
  isBackdrop: boolean;
}

/** The flags by which three.js tells its classes apart, which work across copies of it. */
type Drawable = Mesh &
  Partial<
    Record<
      | "isLine"
      | "isLineSegments"
      | "isLineLoop"
      | "isPoints"
      | "isSprite"
      | "isSkinnedMesh"
      | "isInstancedMesh"
      | "isBatchedMesh",
      boolean
    >
  >;

interface Range {
  start: number;
  end: number;
  material: Material;
}

const shows = (material: Material | undefined): material is Material =>
  !!material?.visible && !(material.transparent && material.opacity === 0);

function topologyOf(object: Drawable): Topology {
  if (object.isLine) return object.isLineSegments ? "lines" : object.isLineLoop ? "loop" : "strip";
  return object.isPoints ? "points" : "triangles";
}

/** Neighbouring groups whose materials face alike are joined. */
function listRanges({ geometry, material }: Drawable): Range[] {
  const { start: first, count } = geometry.drawRange;
  const last = Math.min(first + count, (geometry.index ?? geometry.attributes.position).count);
  const groups = Array.isArray(material)
    ? geometry.groups
    : [{ start: 0, count: Infinity, materialIndex: 0 }];
  const ranges: Range[] = [];
  for (const group of groups) {
    const own = Array.isArray(material) ? material[group.materialIndex ?? 0] : material;
    const [start, end] = [
      Math.max(group.start, first, 0),
      Math.min(group.start + group.count, last),
    ];
    const before = ranges.at(-1);
    if (!shows(own) || end <= start) continue;
    if (before?.end === start && before.material.side === own.side) before.end = end;
    else ranges.push({ start, end, material: own });
  }
  return ranges;
}

function makePiece(
  object: Drawable,
  material: Material,
  surface: Surface,
  transforms: Matrix4[],
): Piece {
  const mirrored = object.matrixWorld.determinant() < 0;
  const facing =
    material.side === DoubleSide ? 0 : (material.side === BackSide) === mirrored ? 1 : -1;
  return {
    surface,
    transforms,
    facing,
    isInside: material.side === BackSide,
    isBackdrop: material.side === BackSide && !material.depthWrite,
  };
}

/** Null unless a skin or a morph moves them. Lines and points morph as a mesh does. */
function poseVertices(object: Drawable): Vertices | null {
  const morphs =
    object.geometry.morphAttributes.position &&
    object.morphTargetInfluences?.some((weight) => weight !== 0);
  if (!morphs && !object.isSkinnedMesh) return null;
  const mesh = object.isMesh
    ? object
    : Object.assign(new Mesh(object.geometry), {
        morphTargetInfluences: object.morphTargetInfluences,
      });
  const positions = new Float32Array(3 * object.geometry.attributes.position.count);
  const vertex = new Vector3();
  for (let i = 0; 3 * i < positions.length; i++)
    mesh.getVertexPosition(i, vertex).toArray(positions, 3 * i);
  return packed(positions);
}

function rangePieces(object: Drawable, posed: Vertices | null, transforms: Matrix4[]): Piece[] {
  const { index, attributes } = object.geometry;
  const topology = topologyOf(object);
  return listRanges(object).map(({ start, end, material }) => {
    const surface = posed
      ? makeSurface(posed, index, topology, start, end)
      : findSurface(attributes.position, index, topology, start, end);
    return makePiece(object, material, surface, transforms);
  });
}

function placeOf(object: InstancedMesh | BatchedMesh, instance: number): Matrix4 {
  const matrix = new Matrix4();
  object.getMatrixAt(instance, matrix);
  return matrix.premultiply(object.matrixWorld);
}

function instancedPieces(object: Drawable & InstancedMesh): Piece[] {
  const transforms = Array.from(
    { length: Math.min(object.count, object.instanceMatrix.count) },
    (_, i) => placeOf(object, i),
  );
  if (!object.morphTexture) return rangePieces(object, poseVertices(object), transforms);
  const copy = new Mesh(object.geometry);
  return transforms.flatMap((transform, i) => {
    object.getMorphAt(i, copy);
    return rangePieces(object, poseVertices(copy), [transform]);
  });
}

function batchedPieces(object: Drawable & BatchedMesh): Piece[] {
  const { geometry, material } = object;
  const pieces = new Map<number, Piece>();
  for (
    let id = 0, found = 0;
    shows(material as Material) && found < object.instanceCount && id < object.maxInstanceCount;
    id++
  ) {
    try {
      const visible = object.getVisibleAt(id);
      found++;
      if (!visible) continue;
    } catch {
      continue; // It has been deleted, which nothing else tells.
    }
    const shape = object.getGeometryIdAt(id);
    if (!pieces.has(shape)) {
      const { start = 0, count = 0 } = object.getGeometryRangeAt(shape) ?? {};
      const surface = findSurface(
        geometry.attributes.position,
        geometry.index,
        "triangles",
        start,
        start + count,
      );
      pieces.set(shape, makePiece(object, material as Material, surface, []));
    }
    pieces.get(shape)?.transforms.push(placeOf(object, id));
  }
  return [...pieces.values()];
}

/** The wide lines of three.js's add-ons keep their ends in two attributes of their own. */
function readWideLines(geometry: BufferGeometry & { instanceCount?: number }): Surface {
  const ends: Attribute[] = [geometry.attributes.instanceStart, geometry.attributes.instanceEnd];
  const positions = new Float32Array(
    6 * Math.min(ends[0].count, geometry.instanceCount ?? Infinity),
  );
  const vertex = new Vector3();
  for (let i = 0; 3 * i < positions.length; i++)
    vertex.fromBufferAttribute(ends[i & 1], i >> 1).toArray(positions, 3 * i);
  return new Surface(packed(positions), "lines");
}

function piecesOf(object: Drawable): Piece[] {
  const place = [object.matrixWorld];
  if (object.isSprite || object.geometry.attributes.instanceStart) {
    const surface = object.isSprite
      ? new Surface(packed(new Float32Array(3)), "points")
      : readWideLines(object.geometry);
    const material = object.material as Material;
    return shows(material) ? [makePiece(object, material, surface, place)] : [];
  }
  if (object.isBatchedMesh) return batchedPieces(object as Drawable & BatchedMesh);
  if (object.isInstancedMesh) return instancedPieces(object as Drawable & InstancedMesh);
  return rangePieces(object, poseVertices(object), place);
}

export const rootOf = (object: Object3D): Object3D =>
  object.parent ? rootOf(object.parent) : object;

/** What is attached to the camera moves with it, and so is left out. */
export function listPieces(objects: readonly Object3D[], camera: Camera): Piece[] {
  // From the root, since a skin's bones may lie anywhere.
  for (const root of new Set(objects.map(rootOf))) root.updateMatrixWorld();
  const pieces: Piece[] = [];
  const visit = (object: Object3D) => {
    if (!object.visible || object === camera) return;
    const drawable = object as Drawable;
    if (
      drawable.geometry?.attributes?.position &&
      drawable.material &&
      object.layers.test(camera.layers)
    ) {
      for (const piece of piecesOf(drawable))
        if (piece.surface.primitiveCount > 0) pieces.push(piece);
    }
    object.children.forEach(visit);
  };
  objects.forEach(visit);
  return pieces.filter((piece) => !piece.isBackdrop);
}

/** Scaling to nothing is a usual way to hide a thing. */
const placesOf = (piece: Piece) =>
  piece.transforms.filter((transform) => transform.getMaxScaleOnAxis() > 0);

export const pointSetsOf = (pieces: Piece[], inliers?: Inliers): PointSet[] =>
  pieces.flatMap((piece) =>
    placesOf(piece).map(({ elements }) => ({
      ...piece.surface.drawn,
      transform: elements,
      inliers,
    })),
  );

export const meshesOf = (pieces: Piece[], inliers?: Inliers): LibraryMesh[] =>
  pieces.flatMap((piece) => {
    const { vertices, indices, primitive } = piece.surface;
    return placesOf(piece).map(({ elements }) => ({
      ...vertices,
      indices,
      primitive,
      transform: elements,
      inliers,
    }));
  });

/** A box that holds them all, though not the least. Null if there is nothing. */
export function roughBoxOf(pieces: Piece[]): Box3 | null {
  const [whole, placed] = [new Box3(), new Box3()];
  for (const piece of pieces) {
    const own = piece.surface.box;
    for (const transform of own ? placesOf(piece) : []) {
      placed.copy(own as Box3).applyMatrix4(transform);
      if (Number.isFinite(placed.min.lengthSq() + placed.max.lengthSq())) whole.union(placed);
    }
  }
  return whole.isEmpty() ? null : whole;
}
