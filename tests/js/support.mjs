// What the tests of the npm package share.
import assert from "node:assert/strict";
import { Vector3 } from "three";

export function assertNear(value, wanted, tolerance, what = "the value") {
  assert(Math.abs(value - wanted) <= tolerance, `${what} is ${value}, not ${wanted}`);
}

export function assertPoint(point, wanted, tolerance = 1e-9, what = "the point") {
  const error = Math.hypot(
    point.x - wanted.x,
    point.y - wanted.y,
    (point.z ?? 0) - (wanted.z ?? 0),
  );
  assert(error <= tolerance, `${what} is ${JSON.stringify(point)}, not ${JSON.stringify(wanted)}`);
}

/** Numbers from -1 to 1, the same on every run. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) / 2 ** 31;
}

/** The pixels left free on each side of some points of the world, by three.js's own projection. */
export function gapsAround(points, camera, width, height) {
  camera.updateWorldMatrix(true, false);
  const seen = points.map((point) => new Vector3().copy(point).project(camera));
  assert(
    seen.every(({ z }) => Math.abs(z) <= 1),
    "a plane clips the model",
  );
  const gap = (key, sign, size) =>
    (seen.reduce((least, point) => Math.min(least, 1 - sign * point[key]), Infinity) * size) / 2;
  return {
    left: gap("x", -1, width),
    right: gap("x", 1, width),
    top: gap("y", 1, height),
    bottom: gap("y", -1, height),
  };
}

/** The points touch two opposite margins, and are centred between the other two. */
export function assertFitted(
  points,
  camera,
  { width = 800, height = 600, margin = 0.04, tolerance = 0.02 } = {},
) {
  const gaps = gapsAround(points, camera, width, height);
  assertNear(
    Math.min(gaps.left, gaps.top),
    margin * Math.min(width, height),
    tolerance,
    "the least gap",
  );
  assertNear(gaps.left, gaps.right, tolerance, "the left gap");
  assertNear(gaps.top, gaps.bottom, tolerance, "the top gap");
}

export function verticesOf(mesh, matrix = (mesh.updateWorldMatrix(true, false), mesh.matrixWorld)) {
  const { position } = mesh.geometry.attributes;
  return Array.from({ length: position.count }, (_, i) =>
    new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrix),
  );
}
