// The renderer, which draws only when it is asked to.
import {
  Color,
  NeutralToneMapping,
  PerspectiveCamera,
  PMREMGenerator,
  Scene,
  WebGLRenderer,
} from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

export interface StageEvents {
  /** The camera has its new aspect ratio, and a frame follows at once. */
  resized(): void;
  /** An empty text takes the last one back. */
  say(text: string): void;
}

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(40);
  readonly #renderer: WebGLRenderer;
  #frame = 0;

  /** Throws if there is no WebGL. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly events: StageEvents,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.scene.background = new Color(0x23262e);
    this.#light();
    this.#resize();
    // A canvas is cleared when it is resized, so it is drawn again before the page is painted.
    new ResizeObserver(() => (this.#resize(), events.resized(), this.#draw())).observe(canvas);
    canvas.addEventListener("webglcontextlost", () =>
      events.say(
        "The browser has taken WebGL away. The picture comes back when it does; or reload the page.",
      ),
    );
    canvas.addEventListener(
      "webglcontextrestored",
      () => (this.#light(), this.redraw(), events.say("")),
    );
  }

  readonly redraw = (): void => {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  };

  #draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    try {
      this.#renderer.render(this.scene, this.camera);
    } catch (error) {
      this.events.say(`three.js cannot draw this model: ${(error as Error).message}`);
    }
  }

  #light(): void {
    this.scene.environment = new PMREMGenerator(this.#renderer).fromScene(
      new RoomEnvironment(),
      0.04,
      0.1,
      100,
      { size: 64 },
    ).texture;
    this.scene.environmentIntensity = 0.8;
  }

  #resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }
}
