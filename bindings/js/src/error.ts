import type { Status } from "./generated/layouts.js";

/** What a call throws where the C library would return a status other than PVY_OK. */
export class PivotryError extends Error {
  override name = "PivotryError";

  constructor(readonly status: Exclude<Status, "ok">) {
    const causes: Partial<Record<Status, string>> = {
      empty: "there is no finite point to work on",
      behind: "the point is not in front of the eye",
    };
    super(
      `pivotry: ${causes[status] ?? "an argument is not finite or is out of range, or the result would be"}`,
    );
  }
}
