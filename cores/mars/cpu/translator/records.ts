/** What translated code notes down for its caller: calls, stores and counts. See shared.ts. */
import { CALL_FRAMES, UNWIND } from "../../../call-stack.ts";
import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm, when } from "../../../wasm/emitter.ts";
import { Labels } from "../../../wasm/labels.ts";
import { SHARED_RAM } from "../pages.ts";
import { DEPTH, FORGOTTEN, FRAME_BYTES, FRAMES, STORED, STORES, STORES_BYTES, STORES_ENTRY } from "./shared.ts";
import { ENTRY, LOGGED, VALUE } from "./writer.ts";

const ZERO = constant(0);
const ONE = constant(1);
const [depth, forgotten] = [DEPTH, FORGOTTEN].map((field) => w.load(field, ZERO));

function frameAt(level: Wasm): Wasm {
  return w.multiply(w.and(level, constant(CALL_FRAMES - 1)), constant(FRAME_BYTES));
}

/** As `CallStack.enter`. */
export function noteCall(site: Wasm, target: Wasm, returnTo: Wasm): Wasm {
  const isFull = w.equal(w.subtract(get(VALUE), forgotten), constant(CALL_FRAMES));
  return [
    set(ENTRY, frameAt(w.tee(VALUE, depth))),
    [site, target, returnTo].map((value, index) => w.store(FRAMES + 4 * index, get(ENTRY), value)),
    w.store(DEPTH, ZERO, w.add(get(VALUE), ONE)),
    when(isFull, w.store(FORGOTTEN, ZERO, w.add(forgotten, ONE))),
  ];
}

/** As `CallStack.leave`. */
export function noteReturn(address: Wasm): Wasm {
  const level = get(VALUE);
  const labels = new Labels<"search" | "found" | "done">();
  const goesThere = w.equal(w.load(FRAMES + 8, frameAt(w.tee(VALUE, w.subtract(level, ONE)))), address);
  const isLast = w.or(w.equal(level, forgotten), w.equal(level, w.subtract(depth, constant(UNWIND))));
  const find = (): Wasm => [
    labels.when(w.equal(w.tee(VALUE, depth), forgotten), () => [
      labels.branchIf(w.not(level), "done"),
      w.store(FORGOTTEN, ZERO, w.tee(VALUE, w.subtract(level, ONE))),
      labels.branch("found"),
    ]),
    // The usual return needs no loop.
    labels.branchIf(goesThere, "found"),
    labels.loop("search", () => [labels.branchIf(isLast, "done"), labels.branchIf(w.not(goesThere), "search")]),
  ];
  return labels.block("done", () => [labels.block("found", find), w.store(DEPTH, ZERO, level)]);
}

export function noteStore(address: Wasm, size: number): Wasm {
  // The CPU stores a double as two words.
  if (size === 8) return [noteStore(address, 4), noteStore(w.add(address, constant(4)), 4)];
  return [
    w.store(STORES, get(LOGGED), address),
    w.store(STORES + 4, get(LOGGED), constant(size)),
    set(LOGGED, w.add(get(LOGGED), constant(STORES_ENTRY))),
    when(w.equal(get(LOGGED), constant(STORES_BYTES)), w.call(STORED, get(LOGGED)), set(LOGGED, ZERO)),
  ];
}

/** As `Counts.turnOff` and `Counts.arrive`. */
export function noteJump(table: number, from: Wasm, to: Wasm): Wasm {
  const add = (offset: Wasm, amount: number): Wasm => {
    const [base, index] = [SHARED_RAM + 4 * table, w.shiftLeft(offset, constant(1))];
    return w.store(base, index, w.add(w.load(base, index), constant(amount)));
  };
  return [add(from, -1), add(to, 1)];
}
