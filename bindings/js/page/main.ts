import { fitCamera, type FitCameraOptions, PivotryControls, PivotryError } from "pivotry/three";
import { type Object3D, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { disposeModel, makeLance, readModel } from "./models.js";
import { Stage } from "./stage.js";

const find = <T extends Element>(selector: string) => document.querySelector(selector) as T;
const form = find<HTMLFormElement>("form");
const canvas = find<HTMLCanvasElement>("canvas");
const code = find<HTMLElement>("pre");
const choice = (name: string) => new FormData(form).get(name);
const FIRST_VIEW = { azimuth: 0.6, elevation: 0.4 };

function say(text: string): void {
  find("#message").textContent = text;
}

function chosenFit(): FitCameraOptions {
  const kind = choice("kind") as FitCameraOptions["kind"];
  return {
    ...(kind !== "tight" && { kind }),
    ...(choice("best") && { view: "best" }),
    ...(choice("outliers") && { ignoreOutliers: true }),
  };
}

function showCode(): void {
  const options = Object.entries(chosenFit()).map(
    ([key, value]) => `${key}: ${JSON.stringify(value)}`,
  );
  const call = `fitCamera(camera, model${options.length > 0 ? `, { ${options.join(", ")} }` : ""})`;
  code.textContent =
    choice("controls") === "pivotry"
      ? `import { PivotryControls, fitCamera } from "pivotry/three";\n\n${call};\n` +
        `const controls = new PivotryControls(camera, renderer.domElement, { scene });\n` +
        `controls.addEventListener("change", render);\n`
      : `import { fitCamera } from "pivotry/three";\n\nconst controls = new OrbitControls(camera, renderer.domElement);\n` +
        `controls.target.copy(${call}.target);\ncontrols.addEventListener("change", render);\n`;
}

async function copyCode(button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    button.textContent = "It is selected: copy it yourself";
  }
  setTimeout(() => (button.textContent = "Copy the code"), 2000);
}

class Showcase {
  readonly #stage = new Stage(canvas, { say, resized: () => this.#controls.update() });
  #model: Object3D = makeLance();
  #controls: PivotryControls | OrbitControls;
  #loads = 0;

  constructor() {
    this.#stage.scene.add(this.#model);
    this.#controls = this.#makeControls(
      fitCamera(this.#stage.camera, this.#model, { view: FIRST_VIEW }).target,
    );
  }

  #makeControls(target: Vector3): PivotryControls | OrbitControls {
    const { camera, scene, redraw } = this.#stage;
    const position = camera.position.clone();
    const controls =
      choice("controls") === "pivotry"
        ? new PivotryControls(camera, canvas, { scene })
        : new OrbitControls(camera, canvas);
    // New controls look at the origin, unless they have taken a fit over.
    if (controls.target.distanceTo(target) > 1e-3 * position.distanceTo(target)) {
      controls.target.copy(target);
      camera.position.copy(position);
      controls.update();
    }
    controls.listenToKeyEvents(canvas);
    (controls as OrbitControls).addEventListener("change", redraw);
    return controls;
  }

  switchControls(): void {
    this.#controls.dispose();
    this.#controls = this.#makeControls(this.#controls.target);
    this.#stage.redraw();
  }

  fit(): void {
    const controls = this.#controls;
    const fit = () => fitCamera(this.#stage.camera, this.#model, chosenFit());
    if (controls instanceof PivotryControls) {
      void controls.transition(fit, {
        duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : undefined,
      });
    } else {
      controls.target.copy(fit().target);
      this.#stage.redraw();
    }
  }

  /** A file that fails leaves the last model up. Of several at once, the latest wins. */
  async open(file: File): Promise<void> {
    const load = ++this.#loads;
    say(`Reading ${file.name}…`);
    try {
      const model = await readModel(file);
      if (load !== this.#loads) return;
      const { target } = fitCamera(this.#stage.camera, model, { view: FIRST_VIEW, ...chosenFit() });
      disposeModel(this.#model);
      this.#stage.scene.add((this.#model = model));
      this.#controls.target.copy(target);
      this.#controls.update();
      this.#stage.redraw();
      say("");
    } catch (error) {
      const cause =
        error instanceof PivotryError ? "it holds nothing to draw" : (error as Error).message;
      if (load === this.#loads) say(`Cannot show ${file.name}: ${cause}.`);
    }
  }
}

function listen(showcase: Showcase): void {
  form.addEventListener("change", ({ target }) => {
    const input = target as HTMLInputElement;
    if (input.name === "controls") showcase.switchControls();
    else if (input.name !== "file") showcase.fit();
    else if (input.files?.[0]) void showcase.open(input.files[0]).then(() => (input.value = ""));
  });
  find("[name=refit]").addEventListener("click", () => showcase.fit());
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "f" && !event.ctrlKey && !event.metaKey && !event.altKey)
      showcase.fit();
  });
  addEventListener(
    "drop",
    ({ dataTransfer }) => dataTransfer?.files[0] && showcase.open(dataTransfer.files[0]),
  );
}

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(
    type,
    (event) => (
      event.preventDefault(),
      document.body.classList.toggle("dropping", type === "dragover")
    ),
  );
}
form.addEventListener("change", showCode);
find<HTMLElement>("[name=copy]").addEventListener("click", ({ target }) =>
  copyCode(target as HTMLElement),
);
showCode();
try {
  listen(new Showcase());
  say("");
  canvas.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
} catch (error) {
  say(`This page needs WebGL 2 and WebAssembly, and cannot start: ${(error as Error).message}`);
}
