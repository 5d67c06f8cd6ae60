// Where an element's picture is on the page.
import type { Vec2 } from "../generated/layouts.js";
import type { Viewport } from "./cameras.js";

export type PictureElement = HTMLElement | SVGElement;

export interface ContentBox extends Viewport {
  left: number;
  top: number;
}

/** Within its border and padding, and at the scale of any CSS transform. */
export function contentBoxOf(element: PictureElement): ContentBox {
  const { left, top, width, height } = element.getBoundingClientRect();
  const style = element.ownerDocument.defaultView?.getComputedStyle(element);
  const scale = width / (("offsetWidth" in element && element.offsetWidth) || width || 1);
  const [west, east, north, south] = ["left", "right", "top", "bottom"].map((side) => {
    const length = (name: string) => parseFloat(style?.getPropertyValue(name) ?? "") || 0;
    return scale * (length(`border-${side}-width`) + length(`padding-${side}`));
  });
  return {
    left: left + west,
    top: top + north,
    width: width - west - east,
    height: height - north - south,
  };
}

export function pixelOf(element: PictureElement, event: MouseEvent): Vec2 {
  const { left, top } = contentBoxOf(element);
  return { x: event.clientX - left, y: event.clientY - top };
}
