export { PivotryError } from "../error.js";
export type { ThreeCamera } from "./cameras.js";
export {
  PivotryControls,
  type PivotryControlsOptions,
  type TransitionOptions,
} from "./controls.js";
export { fitCamera, type FitCameraOptions } from "./fit-camera.js";
export type { FitResult, FramingOptions, Subject, View } from "./fitting.js";
export type { PickFunction } from "./scene-probe.js";
export type { PivotryControlsEventMap } from "./settings.js";
