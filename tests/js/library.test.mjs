// The plain functions and the controller, against three.js's matrices and against brute force.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as pivotry from "pivotry";
import { Matrix4, Vector3 } from "three";
import { assertNear, assertPoint, seeded } from "./support.mjs";

const random = seeded(1);
const cloud = Float32Array.from({ length: 3000 }, (_, i) => random() * (1 + (i % 3)) + 5);
const points = Array.from({ length: 1000 }, (_, i) => new Vector3().fromArray(cloud, 3 * i));
const start = pivotry.setView(pivotry.defaultCamera(800, 600), 0.5, 0.3);
const fitted = pivotry.fit(start, cloud);
const matrix = (numbers) => new Matrix4().fromArray(numbers);

function pixelOf(camera, point) {
  const { x, y } = point
    .clone()
    .applyMatrix4(matrix(pivotry.viewMatrix(camera)))
    .applyMatrix4(matrix(pivotry.projectionMatrix(camera)));
  return { x: ((x + 1) * camera.width) / 2, y: ((1 - y) * camera.height) / 2 };
}

function extent(camera, key) {
  const places = points.map((point) => pixelOf(camera, point)[key]);
  return [Math.min(...places), Math.max(...places)];
}

test("every function of the camera library is bound, or is plain arithmetic", () => {
  const sources = execFileSync("sh", ["-c", "cat bindings/js/src/*.ts"]).toString();
  const arithmetic =
    /^pvy_(quat_|rotate|mat4_|box_(center|corner|diagonal)|mirror_z|status_text|version|\w+_points$|make_event|triangle_mesh|point_cloud)/;
  const renderer = readFileSync("include/pivotry/render.h", "utf8");
  const symbols = readFileSync("tests/shipping/api.txt", "utf8")
    .match(/(?<=^symbol )\w+/gm)
    .filter((name) => !new RegExp(`PVY_\\w*API [^;(]*\\b${name}\\(`).test(renderer));
  assert.deepEqual(
    symbols.filter(
      (name) => !new RegExp(`\\.c\\.${name}\\b`).test(sources) && !arithmetic.test(name),
    ),
    [],
  );
  const [major, minor, patch] = readFileSync("include/pivotry/core.h", "utf8").match(
    /(?<=VERSION_\w+ )\d+/g,
  );
  assert.equal(
    JSON.parse(readFileSync("package.json", "utf8")).version,
    `${major}.${minor}.${patch}`,
  );
});

test("a fit touches the margins that it is given", () => {
  assertNear(extent(fitted, "y")[0], 24, 1e-3);
  assertNear(extent(fitted, "y")[1], 576, 1e-3);
  const inset = pivotry.fit(start, cloud, {
    margin: 0,
    insets: { top: 100, left: 7 },
    alignment: { x: -1 },
  });
  assertNear(extent(inset, "y")[0], 100, 1e-3);
  assertNear(extent(inset, "x")[0], 7, 1e-3);
  assertNear(extent(pivotry.fit(start, cloud, { kind: "cover" }), "x")[0], 24, 1e-3);
  assert.deepEqual(
    pivotry.fit(start, cloud, { kind: "sphere" }),
    pivotry.fitSphere(start, pivotry.boundingSphere(cloud)),
  );
  assert.deepEqual(
    pivotry.fit(start, cloud, { kind: "turntable" }),
    pivotry.fitTurntable(start, cloud).camera,
  );
  assert(pivotry.fitBox(start, pivotry.boundingBox(cloud)).distance > fitted.distance);
  assert.deepEqual(structuredClone(fitted), fitted);
});

test("points may be strided, doubles, transformed and in several sets", () => {
  const positions = Float64Array.from([9, 1, 2, 3, 9, 4, 5, 6, 9, 100, 100, 100]);
  const transform = new Matrix4().makeTranslation(0, 0, 10).elements;
  assert.deepEqual(
    pivotry.boundingBox([
      { positions, offset: 1, stride: 4, count: 2, transform },
      new Float32Array([0, 3, 14]),
    ]),
    {
      min: { x: 0, y: 2, z: 13 },
      max: { x: 4, y: 5, z: 16 },
    },
  );
  const { center, radius } = pivotry.boundingSphere(cloud.subarray(3));
  assertNear(Math.max(...points.slice(1).map((point) => point.distanceTo(center))), radius, 1e-9);
});

test("bad input throws, and the next call works", () => {
  assert.throws(() => pivotry.fit(start, new Float32Array([NaN, 0, 0])), {
    name: "PivotryError",
    status: "empty",
  });
  assert.throws(() => pivotry.fit(start, cloud, { margin: 0.6 }), { status: "invalid" });
  assert.throws(
    () => pivotry.fit(start, cloud, { kind: "snug" }),
    /"snug" is not one of tight, sphere/,
  );
  assert.throws(() => pivotry.fit(start, cloud, { insets: 20 }), /insets needs \{ top/);
  assert.throws(() => pivotry.fit(start, [1, 2, 3]), /Float32Array/);
  assert.throws(() => pivotry.fit(start, { positions: cloud, count: 1001 }), RangeError);
  assert.throws(() => pivotry.fit(start, { positions: cloud, transform: [1] }), /16 items/);
  assert.throws(() => pivotry.project(start, [1, 2, 3]), /needs \{ x, y, z \}/);
  assert.equal(pivotry.checkCamera({ ...start, distance: -1 }), false);
  assert.deepEqual(pivotry.fit(start, cloud), fitted);
});

test("pixels, rays and matrices agree", () => {
  for (const camera of [
    fitted,
    pivotry.fit(pivotry.setLensShift(pivotry.setOrthographic(start, 1), { x: 0.1, y: 0 }), cloud),
  ]) {
    const [point] = points;
    const [pixel, depth] = [pivotry.project(camera, point), pivotry.depthOf(camera, point)];
    assertPoint(pixel, pixelOf(camera, point));
    assertPoint(pivotry.unproject(camera, pixel, depth), point);
    const ray = pivotry.pixelRay(camera, pixel);
    assertPoint(point.clone().sub(ray.origin).normalize(), ray.direction);
    assertNear(
      pixelOf(
        camera,
        point.clone().addScaledVector(pivotry.axes(camera).up, pivotry.pixelSize(camera, depth)),
      ).y,
      pixel.y - 1,
      1e-9,
    );
    const options = { clipSpace: "direct3d", depthOrder: "reversed" };
    const clip = point
      .clone()
      .applyMatrix4(matrix(pivotry.viewMatrix(camera)))
      .applyMatrix4(matrix(pivotry.projectionMatrix(camera, options)));
    assertNear(pivotry.depthFromBuffer(camera, clip.z, "reversed"), depth, 1e-9);
    assertPoint(
      clip
        .applyMatrix4(matrix(pivotry.inverseProjectionMatrix(camera, options)))
        .applyMatrix4(matrix(pivotry.inverseViewMatrix(camera))),
      point,
    );
    assertNear(pivotry.viewMatrix(camera, { origin: point })[14], -depth, 1e-9);
    assertNear(
      pivotry.viewMatrix(camera, { origin: { ...point, z: -point.z }, leftHanded: true })[14],
      depth,
      1e-9,
    );
  }
  assert.equal(pivotry.project(pivotry.defaultCamera(), { x: 0, y: 0, z: 2 }), null);
  assertNear(pivotry.fieldOfView(pivotry.setPerspective(start, 1)), 1, 1e-12);
  assertPoint(
    pivotry.lensShift(
      pivotry.setFrustum(start, {
        left: 0,
        right: 2,
        bottom: -1,
        top: 1,
        nearPlane: 1,
        farPlane: Infinity,
      }),
    ),
    { x: 0.5, y: 0 },
  );
});

test("each move keeps its point on its pixel", () => {
  const [point] = points;
  const moved = [
    pivotry.zoom(fitted, 0.5, { toward: point }),
    pivotry.orbit(fitted, 1, 0.2, { pivot: point, style: "free" }),
    pivotry.roll(fitted, 1, point),
  ];
  for (const camera of moved) assertPoint(pixelOf(camera, point), pixelOf(fitted, point), 1e-6);
  assert.equal(new Set([fitted, ...moved].map(({ eye }) => eye.x)).size, 4);
  assertPoint(
    pixelOf(pivotry.panToPixel(fitted, point, { x: 3, y: 4 }), point),
    { x: 3, y: 4 },
    1e-6,
  );
  assert.equal(pivotry.zoom(fitted, 0.01, { minDistance: 2 }).distance, 2);
  assertPoint(pivotry.target(pivotry.pan(pivotry.defaultCamera(), 1, 2)), { x: 1, y: 2, z: 0 });
  assertNear(
    pivotry.viewAngles(pivotry.setViewAround(start, 1, 4, { minElevation: 0.2, maxElevation: 0.2 }))
      .elevation,
    0.2,
    1e-9,
  );
});

test("frustums, interchange and interpolation", () => {
  const frustum = pivotry.cameraFrustum(fitted);
  assert.equal(
    pivotry.frustumTest(frustum, { center: { x: 5, y: 5, z: 5 }, radius: 0.1 }),
    "inside",
  );
  assert.equal(
    pivotry.frustumTest(frustum, { min: { x: 90, y: 0, z: 0 }, max: { x: 91, y: 1, z: 1 } }),
    "outside",
  );
  assertPoint(pivotry.project(fitted, pivotry.frustumCorners(fitted)[7]), { x: 800, y: 0 }, 1e-6);
  assertNear(extent(pivotry.fitOrthographicVolume(start, cloud), "x")[1], 800, 1e-3);
  for (const copy of [
    pivotry.fromOpencv(start, pivotry.toOpencv(fitted)),
    pivotry.fromGltf(start, pivotry.toGltf(fitted)),
  ]) {
    assertPoint(pixelOf(copy, points[0]), pixelOf(fitted, points[0]), 1e-6);
  }
  const turned = pivotry.setView(fitted, 1.5, 0.3);
  assertNear(pivotry.viewAngles(pivotry.interpolate(fitted, turned, 0.5)).azimuth, 1, 1e-9);
  assertPoint(
    pivotry.interpolatePath(
      [
        { time: 1, camera: fitted },
        { time: 3, camera: turned },
      ],
      3,
    ).eye,
    turned.eye,
  );
  const [a, b] = pivotry.matchScales([fitted, pivotry.fit(turned, cloud)]);
  assertNear(a.distance, b.distance, 1e-9);
});

test("strays are found, and a shape gives an axis and a view", () => {
  const positions = Float32Array.from([...cloud, 900, 0, 0]);
  const inliers = pivotry.findInliers(positions);
  assert.deepEqual(pivotry.boundingBox({ positions, inliers }), pivotry.boundingBox(cloud));
  const shape = pivotry.measureShape(cloud);
  assert.deepEqual(pivotry.chooseUp(shape, { weights: [0, 0, 0, 0, 0, 1] }), {
    up: { x: 0, y: 0, z: -1 },
    confidence: 1,
  });
  const { elevation } = pivotry.viewAngles(pivotry.setBestView(pivotry.defaultCamera(), shape));
  assert(elevation > 0.1 && elevation < 1);
});

function drag(controller, time, from, to) {
  assert(controller.event({ kind: "press", source: "rightButton", time, pixel: from }));
  controller.event({ kind: "move", time: time + 0.1, pixel: to });
  assert.equal(controller.drag.action, "pan");
  controller.event({ kind: "release", source: "rightButton", time: time + 1, pixel: to });
  assert.equal(controller.update(time + 9), false);
}

test("a controller keeps a picked point under the pointer", () => {
  const [point] = points;
  const controller = new pivotry.Controller(fitted, {
    pick: (camera) => pivotry.depthOf(camera, point),
    limits: { minDistance: 0.1 },
  });
  controller.setOptions(0, { dragThreshold: 2, bindings: "2d" });
  drag(controller, 1, pixelOf(fitted, point), { x: 50, y: 60 });
  assertPoint(pixelOf(controller.camera, point), { x: 50, y: 60 }, 1e-6);
  assert.equal(controller.options.limits.minDistance, 0.1);
  assert.equal(
    pivotry.boundAction(controller.options.bindings, "leftButton", pivotry.Modifier.control),
    "zoom",
  );
  for (const kind of ["press", "release"])
    controller.event({ kind, source: "leftButton", time: 11, pixel: { x: 1, y: 2 } });
  assert.deepEqual(controller.click, { source: "leftButton", pixel: { x: 1, y: 2 } });
  assert.equal(controller.event({ kind: "release", source: "middleButton", time: 12 }), false);
});

test("what a callback throws comes out, and harms nothing", () => {
  const controller = new pivotry.Controller(fitted, { pick: () => controller.fit(0) });
  for (let time = 0; time < 2000; time++)
    assert.throws(
      () => controller.event({ kind: "wheel", time, delta: { y: time % 2 ? 1 : -1 } }),
      /must not call/,
    );
  controller.setOptions(2000, { pick: null });
  drag(controller, 2001, { x: 0, y: 0 }, { x: 9, y: 9 });
});

test("any number of controllers keep their own points", () => {
  const controllers = Array.from({ length: 300 }, (_, i) => {
    const controller = new pivotry.Controller(start);
    controller.setModel(new Float32Array(9));
    controller.setFocus(cloud.subarray(3 * i));
    controller.setModel(cloud.map((value) => 2 * value));
    assert.throws(() => controller.setModel(new Float32Array(0)), { status: "empty" });
    return controller;
  });
  controllers.forEach((controller, i) => {
    controller.fit(0);
    controller.setViewport(1, 300, 600);
    assert(controller.isFitted);
    assertPoint(
      controller.camera.eye,
      pivotry.fit(pivotry.setViewport(start, 300, 600), cloud.subarray(3 * i)).eye,
      1e-6,
    );
  });
});

test("memory goes back by itself, and a controller outlives that", () => {
  const script = `
    import { Controller, defaultCamera, boundingBox } from "pivotry";
    const controller = new Controller(defaultCamera());
    controller.setModel(new Float32Array([6, 0, 0, 8, 0, 0]));
    boundingBox(new Float32Array(30e6).fill(1));
    const peak = process.memoryUsage.rss();
    for (let i = 0; i < 10; i++) await new Promise((go) => setTimeout(go, 20)), gc();
    controller.fit(0);
    console.log(JSON.stringify([(peak - process.memoryUsage.rss()) / 120e6, controller.camera.eye.x]));`;
  const [copiesFreed, x] = JSON.parse(
    execFileSync("node", ["--expose-gc", "--input-type=module", "-e", script]),
  );
  assert(copiesFreed > 1.5, `only ${copiesFreed} of the array and its copy were freed`);
  assertNear(x, 7, 1e-9);
});
