// The controls with no DOM: beside OrbitControls, their transitions, and picking beside Raycaster.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as wait } from "node:timers/promises";
import { fitCamera, PivotryControls } from "pivotry/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { readView } from "../../bindings/js/dist/three/cameras.js";
import { listPieces } from "../../bindings/js/dist/three/drawn.js";
import { pickDepth } from "../../bindings/js/dist/three/picking.js";
import { assertFitted, assertNear, assertPoint, seeded, verticesOf } from "./support.mjs";

const makers = [
  () => new THREE.PerspectiveCamera(50, 800 / 600),
  () => new THREE.OrthographicCamera(-4, 4, 3, -3),
];
const duration = 0.05;

function setUp(makeCamera = makers[0]) {
  const [mesh, ball] = [
    new THREE.Mesh(new THREE.TorusKnotGeometry().translate(5, 0, 0)),
    new THREE.Mesh(new THREE.SphereGeometry(0.2)),
  ];
  const [camera, scene] = [makeCamera(), new THREE.Scene().add(mesh, ball)];
  camera.position.set(3, 4, 12);
  return {
    mesh,
    ball,
    camera,
    scene,
    all: [...verticesOf(mesh), ...verticesOf(ball)],
    controls: new PivotryControls(camera, null, { scene }),
  };
}

test("a script for OrbitControls gives the same camera", () => {
  const steps = [
    (controls) => controls.target.set(1, 2, 0),
    (controls) => controls.saveState(),
    (controls) => controls.rotateLeft(0.7),
    (controls) => controls.rotateUp(0.3),
    (controls) => controls.dollyIn(0.5),
    (controls) => controls.pan(30, -50),
    (controls) => controls.object.position.add(new THREE.Vector3(4, 1, 0)),
    (controls) => [controls.object.position, controls.target].map((point) => (point.x += 2)),
    (controls) =>
      Object.assign(controls, { minPolarAngle: 1.3, maxAzimuthAngle: -0.5, minAzimuthAngle: -1 }),
    (controls) =>
      Object.assign(controls, {
        maxDistance: controls.object.isPerspectiveCamera ? 4 : Infinity,
        minZoom: 0.5,
      }),
    (controls) => controls.dollyOut(0.1),
    (controls) =>
      Object.assign(controls, {
        minPolarAngle: 0,
        maxAzimuthAngle: Infinity,
        minAzimuthAngle: -Infinity,
        maxDistance: Infinity,
      }),
    (controls) => controls.reset(),
  ];
  for (const makeCamera of makers) {
    for (const up of [new THREE.Vector3(0, 1, 0), new THREE.Vector3(0, 0, 1)]) {
      const [ours, theirs] = [PivotryControls, OrbitControls].map(
        (Controls) =>
          new Controls(Object.assign(makeCamera(), { up }).translateZ(12).translateY(-5)),
      );
      theirs.domElement = { clientWidth: 4000 / 3, clientHeight: 1000 };
      for (const step of steps) {
        for (const controls of [ours, theirs]) (step(controls), controls.update());
        assertPoint(ours.object.position, theirs.object.position, 1e-6, `the eye after ${step}`);
        assertPoint(ours.target, theirs.target, 1e-6, `the target after ${step}`);
        assertNear(
          ours.object.quaternion.angleTo(theirs.object.quaternion),
          0,
          1e-6,
          `the turn after ${step}`,
        );
        for (const get of ["getDistance", "getPolarAngle", "getAzimuthalAngle"])
          assertNear(ours[get](), theirs[get](), 1e-6, get);
        assertNear(ours.object.zoom, theirs.object.zoom, 1e-6, `the zoom after ${step}`);
      }
    }
  }
});

test("controls take a fit over, whichever comes first, and keep it through a resize", () => {
  for (const makeCamera of makers) {
    for (const fitsFirst of [true, false]) {
      const { mesh, camera, scene, controls: early } = setUp(makeCamera);
      const { target } = fitCamera(camera, mesh, { view: "iso", margin: 0.1 });
      const controls = fitsFirst ? new PivotryControls(camera, null, { scene }) : early;
      controls.update();
      assertFitted(verticesOf(mesh), camera, { margin: 0.1 });
      assertPoint(controls.target, target, 1e-6);
      Object.assign(camera, { aspect: 0.5, left: -1.5, right: 1.5 }).updateProjectionMatrix();
      controls.update();
      assertFitted(verticesOf(mesh), camera, { width: 300, margin: 0.1 });
      assert.equal(controls.update(), false);
    }
  }
});

test("transitions arrive, and say so", async () => {
  for (const makeCamera of makers) {
    const { ball, all, camera, controls } = setUp(makeCamera);
    const events = [];
    for (const type of ["change", "rest"]) controls.addEventListener(type, () => events.push(type));
    const arrival = controls.fit({ duration: 0.3 });
    assertPoint(new THREE.Vector3().project(camera).setZ(0), { x: 0, y: 0 }, 0.1, "the old target");
    assert(await arrival);
    assertFitted(all, camera);
    assert.match(events.join(), /^(change,)+rest$/);
    assert(await controls.showView("top", { duration }));
    assertFitted(all, camera);
    assertNear(controls.getPolarAngle(), 0, 1e-6);
    events.length = 0;
    assert(await controls.focus(ball, { duration: 0, view: "front" }));
    assertFitted(verticesOf(ball), camera);
    assert(events.includes("change"));
    assert(await controls.moveTo({ x: 1, y: 2, z: 30 }, { x: 1, y: 0, z: 0 }, { duration }));
    assertPoint(camera.position, { x: 1, y: 2, z: 30 });
    assertPoint(controls.target, { x: 1, y: 0, z: 0 });
    assert(
      await controls.transition(() => fitCamera(camera, ball, { view: "best" }), { duration }),
    );
    assertFitted(verticesOf(ball), camera);
  }
});

test("a transition that is cut short gives false, and one that cannot begin rejects", async () => {
  const { camera, controls } = setUp();
  const cuts = [
    () => controls.showView("left", { duration }),
    () => controls.rotateLeft(1),
    () => (camera.position.x++, controls.update()),
    () => controls.dispose(),
  ];
  for (const cut of cuts) {
    const arrival = controls.fit({ duration: 60 });
    await cut();
    assert.equal(await arrival, false);
  }
  await assert.rejects(controls.focus(new THREE.Group()), { status: "empty" });
  await assert.rejects(new PivotryControls(makers[0]()).fit(), /scene/);
});

test("it turns by itself the way that OrbitControls does, until it is disposed of", async () => {
  const { camera, controls } = setUp();
  const before = controls.getAzimuthalAngle();
  controls.autoRotate = true;
  controls.update();
  await wait(100);
  assert(controls.getAzimuthalAngle() < before - 0.005);
  controls.dispose();
  const position = camera.position.clone();
  await wait(60);
  assertPoint(camera.position, position, 0);
});

test("the planes widen while they would clip, and come back", () => {
  const { camera, controls } = setUp();
  camera.far = 20;
  controls.dollyIn(10);
  assert(camera.far > 125 && camera.near === 0.1, `${camera.near} to ${camera.far}`);
  controls.dollyIn(0.1);
  assert.equal(camera.far, 20);
});

test("the planes hold the scene from the start", () => {
  const camera = makers[0]().translateZ(3000);
  new PivotryControls(camera, null, { scene: setUp().scene }).dispose();
  assert(camera.far > 3000);
});

test("it turns by itself while the application moves the target", async () => {
  const { controls } = setUp();
  const [before, start] = [controls.getAzimuthalAngle(), performance.now()];
  Object.assign(controls, { autoRotate: true, autoRotateSpeed: 60 / (2 * Math.PI) }).update();
  // With no await between them, the controls get no frame of their own.
  while (performance.now() < start + 100) ((controls.target.y += 1e-6), controls.update());
  controls.dispose();
  assert(before - controls.getAzimuthalAngle() > 0.03);
});

test("a hidden canvas throws nothing, and the fit comes back with it", () => {
  for (const makeCamera of makers) {
    for (const aspect of [NaN, 0, Infinity]) {
      const { mesh, camera, scene, controls } = setUp(makeCamera);
      const resize = (aspect) => {
        Object.assign(camera, {
          aspect,
          left: -3 * aspect,
          right: 3 * aspect,
        }).updateProjectionMatrix();
        controls.update();
      };
      fitCamera(camera, mesh);
      controls.update();
      resize(aspect);
      new PivotryControls(camera.clone(), null, { scene }).dispose();
      resize(4 / 3);
      assertFitted(verticesOf(mesh), camera);
    }
  }
});

test("a camera goes with its parent", () => {
  const { camera, scene, controls } = setUp();
  const parent = new THREE.Group().add(camera);
  scene.add(parent);
  controls.update();
  parent.rotateY(1).position.set(10, 0, 0);
  controls.update();
  assertPoint(camera.position, { x: 3, y: 4, z: 12 });
  assertPoint(controls.target, parent.position);
});

test("picking agrees with Raycaster", () => {
  const random = seeded(3);
  const instanced = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 20);
  for (let i = 0; i < 20; i++)
    instanced.setMatrixAt(
      i,
      new THREE.Matrix4().makeRotationX(i).setPosition(3 * random(), 3 * random(), 3 * random()),
    );
  const scene = new THREE.Scene().add(instanced);
  for (const side of [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide]) {
    const geometry = new THREE.TorusKnotGeometry(1, 0.3, 100, 12);
    scene.add(
      new THREE.Mesh(
        side ? geometry : geometry.toNonIndexed(),
        new THREE.MeshBasicMaterial({ side }),
      ).translateX(2 * side - 2),
    );
    scene.children.at(-1).scale.set(1, side === 1 ? 2 : -1, 1);
  }
  let hits = 0;
  for (const makeCamera of makers) {
    const camera = makeCamera();
    fitCamera(camera, scene, { view: "iso" });
    const [pieces, view, caster] = [
      listPieces([scene], camera),
      readView(camera, { width: 2, height: 2 }, 1),
      new THREE.Raycaster(),
    ];
    for (let i = 0; i < 300; i++) {
      const pointer = new THREE.Vector2(0.7 * random(), 0.7 * random());
      caster.setFromCamera(pointer, camera);
      caster.ray.recast(camera.isOrthographicCamera ? -50 : 0);
      const wanted = caster
        .intersectObject(scene)[0]
        ?.point.applyMatrix4(camera.matrixWorldInverse);
      const depth = pickDepth(pieces, view, { x: 1 + pointer.x, y: 1 - pointer.y });
      assertNear(depth ?? 0, -(wanted?.z ?? 0), 1e-6);
      hits += depth !== null;
    }
  }
  assert(hits > 200 && hits < 550);
});

test("a line or a point is picked from a few pixels away", () => {
  const camera = makers[0]().translateZ(10);
  const geometry = new THREE.BufferGeometry().setFromPoints([
    new THREE.Vector3(0, 0, 3),
    new THREE.Vector3(1, 0, 3),
  ]);
  for (const [object, x] of [
    [new THREE.Points(geometry), 400],
    [new THREE.Line(geometry), 440],
  ]) {
    const [pieces, view] = [
      listPieces([object], camera),
      readView(camera, { width: 800, height: 600 }, 1),
    ];
    assert.deepEqual(
      [3, 5].map((gap) => pickDepth(pieces, view, { x, y: 300 + gap })),
      [7, null],
    );
  }
});
