import { Machine } from "./machine.js";
import { type Packed, unpack } from "./unpack.js";

/** A module's memory cannot shrink, so one that has passed this is left to the garbage collector. */
const MOST_BYTES_KEPT = 8 << 20;

/** Runs a job on a module, and frees what the job put in its memory. Jobs may nest. */
export type Program<Exports> = <T>(job: (machine: Machine<Exports>) => T) => T;

/** Nothing is compiled before the first job. */
export function program<Exports>(packed: Packed): Program<Exports> {
  let module: WebAssembly.Module | undefined;
  let held: Machine<Exports> | WeakRef<Machine<Exports>> | undefined;
  return (job) => {
    module ??= new WebAssembly.Module(unpack(packed));
    const machine =
      (held instanceof WeakRef ? held.deref() : held) ?? (held = new Machine<Exports>(module));
    const { top, floor } = machine;
    try {
      return job(machine);
    } finally {
      machine.top = machine.floor === floor ? top : machine.floor;
      if (held === machine && machine.view.byteLength > MOST_BYTES_KEPT)
        held = new WeakRef(machine);
    }
  };
}
