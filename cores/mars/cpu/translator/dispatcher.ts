import * as w from "../../../wasm/emitter.ts";
import { constant, get, set } from "../../../wasm/emitter.ts";
import { Labels } from "../../../wasm/labels.ts";
import { compile, moduleOf } from "../../../wasm/module.ts";
import { CHUNK_BYTES } from "../tuning.ts";
import { ENDING, Ending, STOPPED_AT } from "./shared.ts";
import { AT, LEFT } from "./writer.ts";

let module: WebAssembly.Module | undefined;

/** Takes and gives what a unit does. It goes from unit to unit, by a table of them by chunk, for as long as it can. */
export function dispatcher(): WebAssembly.Module | undefined {
  if (module) return module;
  const labels = new Labels<"next">();
  const chunk = w.shiftRightUnsigned(get(AT), constant(Math.log2(CHUNK_BYTES)));
  const leftUnit = w.equal(w.load(ENDING, constant(0)), constant(Ending.LEFT_UNIT));
  const loop = labels.loop("next", () => [
    set(LEFT, w.callInTable(chunk, get(AT), get(LEFT))),
    set(AT, w.load(STOPPED_AT, constant(0))),
    labels.branchIf(w.both(leftUnit, w.isInTable(chunk)), "next"),
  ]);
  module = compile(moduleOf({ functions: {}, table: true }, { integers: 2, doubles: 0 }, [loop, get(LEFT)]));
  return module;
}
