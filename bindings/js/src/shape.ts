// What can be told from a model's shape: its strays, its up axis and its best view.
import * as layout from "./generated/layouts.js";
import type { Camera, Inliers, Vec3 } from "./generated/layouts.js";
import { type Exports, run } from "./generated/shape.js";
import { listSets, type Meshes, Uploader } from "./points.js";
import { float64, override, type Overrides } from "./wasm/codec.js";
import type { Machine } from "./wasm/machine.js";

/** What is known of a model's shape. Its contents are private. */
export type Shape = Uint8Array & { readonly brand?: "Shape" };

export type BestViewOptions = Overrides<layout.BestViewOptions>;

/**
 * How likely each axis is to be up before the shape is seen: a format's usual axis, that of a scan,
 * the normal of a printer's bed, or weights for +X, +Y, +Z, -X, -Y and -Z.
 */
export type UpPrior =
  { usual: Vec3 } | { scanned: Vec3 } | { printed: Vec3 } | { weights: number[] };

/** The four arguments by which C takes meshes. */
function putMeshes(m: Machine<Exports>, meshes: Meshes): [number, number, number, number] {
  const uploader = new Uploader(m);
  const described = listSets(meshes).map((mesh): layout.Mesh => {
    const { indices, primitive = "triangles" } = mesh;
    const kind = indices?.[Symbol.toStringTag];
    if (indices && kind !== "Uint16Array" && kind !== "Uint32Array") {
      throw new TypeError("pivotry: indices must be a Uint16Array or a Uint32Array");
    }
    const vertices = uploader.set(mesh);
    return {
      vertices,
      indices: indices ? uploader.once(indices, () => m.copy(indices)) : 0,
      count: Math.floor(
        (indices?.length ?? vertices.count) / { triangles: 3, lines: 2, points: 1 }[primitive],
      ),
      primitive,
      indexType: kind === "Uint16Array" ? "uint16" : "uint32",
    };
  });
  const scratchSize = m.c.pvy_scratch_size();
  return [m.putAll(layout.mesh, described), described.length, m.reserve(scratchSize), scratchSize];
}

/** Tells the model from far points, stray triangles and a wide ground plane. Give it to the sets. */
export const findInliers = (meshes: Meshes): Inliers =>
  run((m) => m.result(layout.inliers, (at) => m.c.pvy_find_inliers(...putMeshes(m, meshes), at)));

export const measureShape = (meshes: Meshes): Shape =>
  run((m) => m.result(layout.shape, (at) => m.c.pvy_measure_shape(...putMeshes(m, meshes), at)));

function putPrior(m: Machine<Exports>, prior: UpPrior): number {
  if ("weights" in prior) return m.put(layout.upPrior, prior);
  const at = m.reserve(layout.upPrior.size);
  if ("usual" in prior) m.c.pvy_usual_up_prior(at, m.put(layout.vec3, prior.usual));
  else if ("scanned" in prior) m.c.pvy_scanned_up_prior(at, m.put(layout.vec3, prior.scanned));
  else m.c.pvy_printed_up_prior(at, m.put(layout.vec3, prior.printed));
  return at;
}

/** The likeliest of the six axes, and its probability. */
export const chooseUp = (shape: Shape, prior?: UpPrior): { up: Vec3; confidence: number } =>
  run((m) => {
    const confidence = m.reserve(8);
    const given = m.put(layout.shape, shape);
    const up = m.result(layout.vec3, (at) =>
      m.c.pvy_choose_up(given, prior ? putPrior(m, prior) : 0, at, confidence),
    );
    return { up, confidence: m.get(float64, confidence) };
  });

/** Turns to a three-quarter view of the front. Set `worldUp` and the viewport first, and fit after. */
export const setBestView = (camera: Camera, shape: Shape, options?: BestViewOptions): Camera =>
  run((m) => {
    const defaults = m.result(layout.bestViewOptions, (at) =>
      m.c.pvy_default_best_view_options(at),
    );
    const chosen = m.put(layout.bestViewOptions, override(defaults, options));
    return m.edit(camera, (at) => m.c.pvy_set_best_view(at, m.put(layout.shape, shape), chosen));
  });
