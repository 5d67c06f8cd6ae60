import { PivotryError } from "../error.js";
import * as layout from "../generated/layouts.js";
import type { Codec } from "./codec.js";

const PAGE_SIZE = 65536;

/** Gets the addresses of a camera and a pixel, and for a pick that of the depth. */
export type Callback = (camera: number, pixel: number, depth: number) => boolean;

const remainder = (x: number, y: number) => x - y * Math.round(x / y);

/** An instance of a module. Its memory is a stack, and holds nothing that cannot be put there again. */
export class Machine<Exports = unknown> {
  /** The C functions. */
  readonly c: Exports;
  readonly memory: WebAssembly.Memory;
  readonly #bottom: number;
  /** Below this lies what stays between calls: a controller's points. */
  floor: number;
  /** Where the next block goes. */
  top: number;
  #resident: symbol | undefined;
  callbacks?: { pick: Callback; hasDetail: Callback };
  #view: DataView;

  constructor(module: WebAssembly.Module) {
    const host: Record<string, (...numbers: number[]) => number | boolean> = {
      host_pick: (_, camera, pixel, depth) => this.callbacks?.pick(camera, pixel, depth) ?? false,
      host_has_detail: (_, camera, pixel) => this.callbacks?.hasDetail(camera, pixel, 0) ?? true,
      remainder,
    };
    const env: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(module))
      env[name] = host[name] ?? Reflect.get(Math, name);
    const { exports } = new WebAssembly.Instance(module, { env });
    this.c = exports as Exports;
    this.memory = exports.memory as WebAssembly.Memory;
    this.top =
      this.floor =
      this.#bottom =
        (exports.__heap_base as WebAssembly.Global).value as number;
    this.#view = new DataView(this.memory.buffer);
  }

  get view(): DataView {
    return this.#view;
  }

  /**
   * Has `load` put blocks at the bottom, unless they are still there under this key. Their addresses
   * are the same each time. Call it before anything else is put in the memory.
   */
  keep(key: symbol, load: () => void): void {
    if (this.#resident === key) return;
    this.#resident = undefined;
    this.top = this.floor = this.#bottom;
    load();
    this.floor = this.top;
    this.#resident = key;
  }

  /** Its contents are whatever was there. */
  reserve(size: number): number {
    const at = Math.ceil(this.top / 16) * 16;
    const lacking = at + size - this.#view.byteLength;
    if (lacking > 0) {
      this.memory.grow(Math.ceil(lacking / PAGE_SIZE));
      this.#view = new DataView(this.memory.buffer);
    }
    this.top = at + size;
    return at;
  }

  copy(values: ArrayBufferView): number {
    const at = this.reserve(values.byteLength);
    new Uint8Array(this.#view.buffer).set(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      at,
    );
    return at;
  }

  putAll<T>(codec: Codec<T>, values: readonly T[]): number {
    const at = this.reserve(codec.size * values.length);
    new Uint8Array(this.#view.buffer, at, codec.size * values.length).fill(0);
    values.forEach((value, i) => codec.write(this.#view, at + i * codec.size, value));
    return at;
  }

  put<T>(codec: Codec<T>, value: T): number {
    return this.putAll(codec, [value]);
  }

  /** No value gives the null pointer. */
  putOptional<T>(codec: Codec<T>, value: T | null | undefined): number {
    return value === undefined || value === null ? 0 : this.put(codec, value);
  }

  get<T>(codec: Codec<T>, at: number): T {
    return codec.read(this.#view, at);
  }

  /** What a call writes to the address that it is given. A status that it returns must be "ok". */
  result<T>(
    codec: Codec<T>,
    call: (at: number) => number | void,
    at = this.reserve(codec.size),
  ): T {
    check(call(at) ?? 0);
    return this.get(codec, at);
  }

  /** A copy of the camera, as a call leaves it. */
  edit(camera: layout.Camera, call: (camera: number) => number): layout.Camera {
    return this.result(layout.camera, call, this.put(layout.camera, camera));
  }
}

export function check(number: number): void {
  const status = layout.status.wordOf(number);
  if (status !== "ok") throw new PivotryError(status);
}
