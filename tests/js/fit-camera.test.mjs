// Each test works out for itself which points are drawn, and projects them with three.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fitCamera } from "pivotry/three";
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import {
  assertFitted,
  assertNear,
  assertPoint,
  gapsAround,
  seeded,
  verticesOf,
} from "./support.mjs";

const view = { azimuth: 0.5, elevation: 0.4 };
const knot = (radius = 1) => new THREE.Mesh(new THREE.TorusKnotGeometry(radius, radius / 4, 32, 6));
const perspective = () => new THREE.PerspectiveCamera(50, 800 / 600);
const vectors = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, i) =>
    new THREE.Vector3().fromArray(numbers, 3 * i),
  );
const geometryOf = (numbers) =>
  new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(numbers, 3));
const TRIANGLE = [0, 0, 0, 2, 0, 1, 0, 1, 0];
const FAR_TRIANGLE = [50, 0, 0, 50, 9, 0, 50, 0, 9];

function assertCounts(object, points, options) {
  const camera = perspective();
  fitCamera(camera, object, { view, ...options });
  assertFitted(points, camera);
}

test("every kind of camera is fitted, at any size of model", () => {
  const offset = perspective();
  offset.setViewOffset(1600, 1200, 700, 100, 800, 600);
  const zoomed = Object.assign(perspective(), { zoom: 2, filmOffset: 3 });
  const shifted = new THREE.OrthographicCamera(0, 8, 1, -5);
  shifted.setViewOffset(1600, 1200, 0, 100, 800, 600);
  for (const camera of [
    perspective(),
    offset,
    zoomed,
    new THREE.OrthographicCamera(-4, 4, 3, -3),
    shifted,
  ]) {
    for (const radius of [1, 1e-4, 1e6]) {
      const mesh = knot(radius);
      mesh.position.set(9 * radius, 0, 0);
      const { target, distance } = fitCamera(camera, mesh, { view });
      assertFitted(verticesOf(mesh), camera);
      assertPoint(
        camera.getWorldDirection(new THREE.Vector3()).multiplyScalar(distance).add(camera.position),
        target,
        1e-9 * radius,
      );
      assert(camera.isOrthographicCamera || distance / camera.near <= 1e4);
    }
  }
});

test("a camera may have a parent, and keeps its direction", () => {
  for (const camera of [perspective(), new THREE.OrthographicCamera(-4, 4, 3, -3)]) {
    const parent = new THREE.Group().add(camera.add(knot(99)));
    parent.position.set(1, 2, 3);
    parent.rotation.set(0.3, 1, 0.2);
    parent.scale.setScalar(7);
    const mesh = knot();
    const direction = camera.getWorldDirection(new THREE.Vector3());
    fitCamera(camera, new THREE.Scene().add(parent, mesh), { planes: "tight" });
    assertFitted(verticesOf(mesh), camera);
    assertPoint(camera.getWorldDirection(new THREE.Vector3()), direction);
  }
});

test("margins, insets, alignment and the other fits", () => {
  const [camera, mesh] = [perspective(), knot()];
  const gaps = (options) => (
    fitCamera(camera, mesh, { view, ...options }),
    gapsAround(verticesOf(mesh), camera, 800, 600)
  );
  const inset = gaps({
    margin: 0,
    insets: { left: 400 },
    alignment: { y: -1 },
    viewport: { width: 800, height: 600 },
  });
  assertNear(inset.left + inset.right + inset.top, 400, 0.01);
  assertNear(gaps({ kind: "cover" }).left, 24, 0.01);
  for (const kind of ["sphere", "turntable"])
    assert(Math.min(...Object.values(gaps({ kind }))) > 24.1);
  assert.throws(() => gaps({ insets: { left: 1 } }), /viewport/);
  assert.throws(() => gaps({ view: "above" }), /not one of front/);
  fitCamera(camera, new THREE.Box3(new THREE.Vector3(-1, -1, 0), new THREE.Vector3(1, 1, 0)), {
    view: "front",
    margin: 0,
  });
  assertNear(camera.position.z, 1 / Math.tan((25 * Math.PI) / 180), 1e-9);
});

test("what is not drawn does not count", () => {
  const hidden = Array.from({ length: 5 }, () => knot(30));
  hidden[0].material.visible = false;
  hidden[1].layers.set(3);
  hidden[2].scale.setScalar(0);
  hidden[2].position.x = 50;
  Object.assign(hidden[3].material, { transparent: true, opacity: 0 });
  const shown = knot();
  const model = new THREE.Group().add(
    shown,
    ...hidden.slice(0, 4),
    Object.assign(new THREE.Group().add(hidden[4]), { visible: false }),
  );
  assertCounts(model, verticesOf(shown));
  shown.visible = false;
  const camera = perspective();
  assert.throws(() => fitCamera(camera, model), { status: "empty" });
  assertPoint(camera.position, new THREE.Vector3());
});

test("draw ranges, groups and unused vertices", () => {
  for (const index of [null, [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5, 3, 4, 5, 3, 4, 5]]) {
    const mesh = new THREE.Mesh(geometryOf([...FAR_TRIANGLE, ...TRIANGLE]).setIndex(index));
    mesh.geometry.setDrawRange(3, Infinity);
    assertCounts(mesh, vectors(TRIANGLE));
    mesh.geometry.setDrawRange(0, 5);
    assertCounts(mesh, vectors(FAR_TRIANGLE));
    mesh.geometry.setDrawRange(0, Infinity);
    mesh.geometry.addGroup(0, 3, 0);
    mesh.geometry.addGroup(3, Infinity, 1);
    mesh.material = [new THREE.MeshBasicMaterial({ visible: false }), mesh.material];
    assertCounts(mesh, vectors(TRIANGLE));
  }
});

test("interleaved, quantised and changed attributes", () => {
  const spaced = [7, 0, 0, 0, 7, 1, 0, 0.5, 7, 0, 1, 0];
  const attributes = [
    new THREE.InterleavedBufferAttribute(
      new THREE.InterleavedBuffer(new Float32Array(spaced), 4),
      3,
      1,
    ),
    new THREE.InterleavedBufferAttribute(
      new THREE.InterleavedBuffer(
        Int16Array.from(spaced, (x) => x * 999),
        4,
      ),
      3,
      1,
      true,
    ),
    new THREE.Float16BufferAttribute(TRIANGLE.map(THREE.DataUtils.toHalfFloat), 3),
    new THREE.Uint8BufferAttribute(TRIANGLE, 3),
  ];
  for (const attribute of attributes) {
    const mesh = new THREE.Mesh(new THREE.BufferGeometry().setAttribute("position", attribute));
    assertCounts(mesh, verticesOf(mesh));
    attribute.setY(1, 1).needsUpdate = true;
    assertCounts(mesh, verticesOf(mesh));
  }
});

test("instances and batches", () => {
  const random = seeded(2);
  const places = Array.from({ length: 6 }, (_, i) =>
    new THREE.Matrix4().makeRotationY(random()).setPosition(9 * random(), 9 * i, 0),
  );
  const instanced = new THREE.InstancedMesh(knot().geometry, undefined, 6);
  const batched = new THREE.BatchedMesh(9, 999, 9999, new THREE.MeshBasicMaterial());
  batched.addGeometry(knot(50).geometry);
  const shape = batched.addGeometry(knot().geometry);
  places.forEach(
    (place, i) => (
      instanced.setMatrixAt(i, place),
      batched.setMatrixAt(batched.addInstance(shape), place)
    ),
  );
  instanced.count = 4;
  batched.deleteInstance(0).setVisibleAt(5, false);
  for (const [object, shown] of [
    [instanced, places.slice(0, 4)],
    [batched, places.slice(1, 5)],
  ]) {
    object.rotateZ(1).updateMatrixWorld();
    assertCounts(
      object,
      shown.flatMap((place) => verticesOf(knot(), place.clone().premultiply(object.matrixWorld))),
    );
  }
});

test("morphs and skins count as they are posed", () => {
  const geometry = geometryOf(TRIANGLE);
  geometry.morphAttributes.position = [geometryOf(FAR_TRIANGLE).attributes.position];
  const halfway = vectors(TRIANGLE.map((x, i) => (x + FAR_TRIANGLE[i]) / 2));
  for (const Kind of [THREE.Mesh, THREE.Points])
    assertCounts(Object.assign(new Kind(geometry), { morphTargetInfluences: [0.5] }), halfway);
  const instanced = new THREE.InstancedMesh(geometry, undefined, 1);
  instanced.setMorphAt(0, { morphTargetInfluences: [0.5] });
  assertCounts(instanced, halfway);

  const skinned = new THREE.SkinnedMesh(geometryOf(TRIANGLE));
  skinned.geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0], 4),
  );
  skinned.geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 4),
  );
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const rig = new THREE.Group().add(skinned, ...bones);
  skinned.bind(new THREE.Skeleton(bones));
  bones[1].position.y = 5;
  rig.position.x = 3;
  assertCounts(skinned, vectors([3, 0, 0, 5, 0, 1, 3, 6, 0]));
});

test("lines of every kind", () => {
  for (const Kind of [THREE.Line, THREE.LineLoop])
    assertCounts(new Kind(geometryOf(TRIANGLE)), vectors(TRIANGLE));
  assertCounts(new THREE.LineSegments(geometryOf(TRIANGLE)), vectors(TRIANGLE.slice(0, 6)));
  assertCounts(new Line2(new LineGeometry().setPositions(FAR_TRIANGLE)), vectors(FAR_TRIANGLE));
});

test("outliers are left out of the fit, and are not clipped", () => {
  const [camera, mesh, stray] = [
    perspective(),
    knot(),
    new THREE.Points(geometryOf([0, 0, -9000])),
  ];
  fitCamera(camera, [mesh, stray], { ignoreOutliers: true });
  assertFitted(verticesOf(mesh), camera);
  assert(camera.far > 9000);
});

test("a table that lies on its side is stood up, and seen from a little above", () => {
  const table = new THREE.Group().add(
    new THREE.Mesh(new THREE.BoxGeometry(1.6, 0.9, 0.05).translate(0, 0, 0.75)),
  );
  for (const corner of [0, 1, 2, 3]) {
    table.add(
      new THREE.Mesh(
        new THREE.BoxGeometry(0.06, 0.06, 0.75).translate(
          corner & 1 ? 0.7 : -0.7,
          corner & 2 ? 0.4 : -0.4,
          0.375,
        ),
      ),
    );
  }
  const camera = perspective();
  fitCamera(camera, table, { up: "auto", view: "best" });
  assertPoint(camera.up, new THREE.Vector3(0, 0, 1));
  assertNear(camera.getWorldDirection(new THREE.Vector3()).z, -0.45, 0.3);
  assertFitted(
    table.children.flatMap((part) => verticesOf(part)),
    camera,
  );
});
