// What the controls need to know of a scene: its bounds, and what lies under a pixel.
import { Box3, Ray, Vector2, Vector3 } from "three";
import type { Object3D } from "three";
import { depthOf, pixelRay } from "../camera.js";
import type { Camera, Vec2, Vec3 } from "../generated/layouts.js";
import type { ThreeCamera } from "./cameras.js";
import { listPieces, type Piece, roughBoxOf } from "./drawn.js";
import { pickDepth } from "./picking.js";

/**
 * The point in the world that a ray hits first, or nothing for a miss. `pointer` is where the ray goes
 * through the picture, from -1 to 1 each way. It is called as a gesture begins, up to about 50 times
 * where the pointer misses, and must not call the controls.
 */
export type PickFunction = (ray: Ray, pointer: Vector2) => Vec3 | null | undefined;

/** A wheel's notches that are nearer in time than this share one look at the scene. */
const FRESH_MILLISECONDS = 100;

/** A dome that is seen from inside. To grab it would fling the camera about. */
function isSky({ isInside, surface: { box }, transforms }: Piece, eye: Vec3): boolean {
  if (!isInside || !box) return false;
  return transforms.some((transform) =>
    new Box3()
      .copy(box as Box3)
      .applyMatrix4(transform)
      .containsPoint(eye as Vector3),
  );
}

export class SceneProbe {
  /** Weakly, so as not to keep a model that the application has dropped. */
  #pieces: WeakRef<Piece[]> | undefined;
  #scene: WeakRef<Object3D> | undefined;
  #listedAt = -Infinity;

  #list(scene: Object3D, camera: ThreeCamera, mayBeOld: boolean): Piece[] {
    const known = mayBeOld && this.#scene?.deref() === scene ? this.#pieces?.deref() : undefined;
    if (known) return known;
    const pieces = listPieces([scene], camera);
    this.#pieces = new WeakRef(pieces);
    this.#scene = new WeakRef(scene);
    return pieces;
  }

  /** Looks at the scene anew, and gives its bounds. Null if nothing is drawn. */
  survey(scene: Object3D | null, camera: ThreeCamera, mayBeRecent = false): Box3 | null {
    const isRecent = mayBeRecent && performance.now() - this.#listedAt < FRESH_MILLISECONDS;
    if (!isRecent) this.#listedAt = mayBeRecent ? performance.now() : -Infinity;
    return scene && roughBoxOf(this.#list(scene, camera, isRecent));
  }

  pick(
    scene: Object3D | null,
    camera: ThreeCamera,
    custom: PickFunction | null,
    view: Camera,
    pixel: Vec2,
  ): number | null {
    if (!custom) {
      const pieces = scene ? this.#list(scene, camera, true) : [];
      return pickDepth(
        pieces.filter((piece) => !isSky(piece, view.eye)),
        view,
        pixel,
      );
    }
    const { origin, direction } = pixelRay(view, pixel);
    const pointer = new Vector2((2 * pixel.x) / view.width - 1, 1 - (2 * pixel.y) / view.height);
    const point = custom(
      new Ray(new Vector3().copy(origin), new Vector3().copy(direction)),
      pointer,
    );
    return point ? depthOf(view, point) : null;
  }
}
