// The part of the benchmark that runs in the page, which is 800 by 600.
import CameraControls from "camera-controls";
import { fitCamera, PivotryControls } from "pivotry/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

CameraControls.install({ THREE });

const RUNS = 9;
const makeCamera = () => new THREE.PerspectiveCamera(40, 800 / 600);
const nextFrame = () => new Promise(requestAnimationFrame);
let grabbed = { point: new THREE.Vector3(), camera: makeCamera(), update() {}, dispose() {} };

function makeElement() {
  const element = document.createElement("div");
  element.style.cssText = "position: fixed; inset: 0";
  document.body.replaceChildren(element);
  return element;
}

/** Each zooms to the cursor, and looks at the origin. @param {string} rival @param {THREE.PerspectiveCamera} camera @param {THREE.Scene} scene */
function makeControls(rival, camera, scene) {
  const element = makeElement();
  if (rival === "pivotry") return new PivotryControls(camera, element, { scene });
  if (rival === "OrbitControls")
    return Object.assign(new OrbitControls(camera, element), { zoomToCursor: true });
  return Object.assign(new CameraControls(camera, element), { dollyToCursor: true });
}

/** A ball at half the target's depth. Returns the pixel to grab it at. @param {string} rival */
export function setUpSlip(rival) {
  grabbed.dispose();
  const [camera, ball] = [
    makeCamera().translateZ(10),
    new THREE.Mesh(new THREE.SphereGeometry(0.5).translate(1, 0, 5)),
  ];
  const controls = makeControls(rival, camera, new THREE.Scene().add(ball));
  const caster = new THREE.Raycaster();
  camera.updateMatrixWorld();
  caster.setFromCamera(new THREE.Vector2(0.4, 0.02), camera);
  grabbed = {
    point: caster.intersectObject(ball)[0].point,
    camera,
    update: () => controls.update(1),
    dispose: () => controls.dispose(),
  };
  return { x: 560, y: 294 };
}

/** Its pixel, once all motion has ended. */
export async function findGrabbed() {
  for (let frame = 0; frame < 20; frame++) await nextFrame().then(grabbed.update);
  grabbed.camera.updateMatrixWorld();
  const { x, y } = grabbed.point.clone().project(grabbed.camera);
  return { x: 400 + 400 * x, y: 300 - 300 * y };
}

/** OrbitControls has no fit, so it gets the usual one by hand: the sphere around the box.
 * @param {string} rival @param {THREE.PerspectiveCamera} camera @param {THREE.Mesh} model */
function fitWith(rival, camera, model) {
  if (rival === "pivotry") return void fitCamera(camera, model, { margin: 0 });
  if (rival === "OrbitControls") {
    const { center, radius } = new THREE.Box3()
      .setFromObject(model, true)
      .getBoundingSphere(new THREE.Sphere());
    return void camera.position
      .setLength(radius / Math.sin(THREE.MathUtils.degToRad(camera.fov / 2)))
      .add(center);
  }
  // Its fitToBox would turn the camera to face a side of the box.
  const controls = new CameraControls(camera);
  void controls.fitToSphere(model, false);
  controls.update(1);
}

/** The area of the rectangle around a model's projection over the picture's, as a mean of three shapes. @param {string} rival */
export function measureFill(rival) {
  const shapes = [
    new THREE.TorusKnotGeometry(),
    new THREE.BoxGeometry(4, 1, 2),
    new THREE.CylinderGeometry(0.2, 1, 5),
  ];
  const fills = shapes.map((geometry) => {
    const camera = makeCamera();
    camera.position.set(3, 2, 5);
    camera.lookAt(0, 0, 0);
    fitWith(rival, camera, new THREE.Mesh(geometry));
    camera.updateMatrixWorld();
    const seen = geometry
      .applyMatrix4(camera.matrixWorldInverse)
      .applyMatrix4(camera.projectionMatrix);
    const { x, y } = new THREE.Box3()
      .setFromObject(new THREE.Mesh(seen), true)
      .getSize(new THREE.Vector3());
    return (x * y) / 4;
  });
  return fills.reduce((sum, fill) => sum + fill) / fills.length;
}

/** Medians in milliseconds, of jobs that take turns. Each gets what `prepare` makes afresh.
 * @template T @param {() => T} prepare @param {((given: T) => unknown)[]} jobs */
async function timeInTurns(prepare, jobs) {
  const times = jobs.map(() => /** @type {number[]} */ ([]));
  for (let run = 0; run < RUNS; run++) {
    for (const [i, job] of jobs.entries()) {
      const given = prepare();
      await nextFrame();
      const start = performance.now();
      job(given);
      times[i].push(performance.now() - start);
    }
  }
  return times.map((runs) => runs.sort((a, b) => a - b)[RUNS >> 1]);
}

/** A new mesh on the same numbers, of which nothing has been cached. @param {THREE.BufferGeometry} source @param {boolean} indexed */
function freshMesh(source, indexed) {
  const geometry = new THREE.BufferGeometry().setAttribute(
    "position",
    new THREE.BufferAttribute(source.attributes.position.array, 3),
  );
  return new THREE.Mesh(
    geometry.setIndex(
      indexed && source.index ? new THREE.BufferAttribute(source.index.array, 1) : null,
    ),
  ).rotateY(0.5);
}

export async function timeFits() {
  const source = new THREE.TorusKnotGeometry(1, 0.3, 3999, 249);
  const rows = [
    [
      "a million vertices",
      "`fitCamera`",
      "`Box3.setFromObject`, precise",
      "ratio",
      "camera-controls' `fitToSphere`",
    ],
  ];
  const fitted = freshMesh(source, true);
  /** @type {[string, () => THREE.Mesh][]} */
  const cases = [
    ["no index", () => freshMesh(source, false)],
    ["2M indexed triangles, the first time", () => freshMesh(source, true)],
    ["the same, again", () => fitted],
  ];
  for (const [label, prepare] of cases) {
    const jobs = ["pivotry", "OrbitControls", "camera-controls"].map(
      (rival) => (/** @type {THREE.Mesh} */ model) =>
        fitWith(rival, makeCamera().translateZ(5), model),
    );
    const [ours, box, theirs] = await timeInTurns(prepare, jobs);
    rows.push([
      label,
      `${ours.toFixed(1)} ms`,
      `${box.toFixed(1)} ms`,
      (ours / box).toFixed(2),
      `${theirs.toFixed(1)} ms`,
    ]);
  }
  return rows;
}

export async function timePicks() {
  const source = new THREE.TorusKnotGeometry(1, 0.3, 2000, 250);
  const pressed = freshMesh(source, true);
  const rows = [["a press on a million triangles", "pivotry", "one ray of `Raycaster`", "ratio"]];
  /** @type {[string, () => THREE.Mesh, number][]} */
  const cases = [
    ["the first", () => freshMesh(source, true), 400],
    ["a later one", () => pressed, 400],
    ["one that misses", () => pressed, 5],
  ];
  for (const [label, makeModel, clientX] of cases) {
    const prepare = () => {
      grabbed.dispose();
      const [camera, model] = [makeCamera().translateX(1).translateZ(3), makeModel()];
      const controls = new PivotryControls(camera, makeElement(), { scene: model });
      grabbed.dispose = () => controls.dispose();
      return { camera, model, controls };
    };
    const [ours, theirs] = await timeInTurns(prepare, [
      ({ controls }) =>
        ["pointerdown", "pointermove"].map((type, i) =>
          controls.domElement?.dispatchEvent(
            new PointerEvent(type, {
              clientX: clientX + 9 * i,
              clientY: 150,
              buttons: 2,
              bubbles: true,
            }),
          ),
        ),
      ({ camera, model }) =>
        new THREE.Raycaster(
          camera.position,
          camera.getWorldDirection(new THREE.Vector3()),
        ).intersectObject(model),
    ]);
    rows.push([
      label,
      `${ours.toFixed(1)} ms`,
      `${theirs.toFixed(1)} ms`,
      (ours / theirs).toFixed(2),
    ]);
  }
  return rows;
}
