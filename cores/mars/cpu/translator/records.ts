/** What translated code notes down for its caller: calls, stores and counts. See shared.ts. */
import { CALL_FRAMES } from "../../../call-stack.ts";
import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm, when } from "../../../wasm/emitter.ts";
import { SHARED_RAM } from "../pages.ts";
import { FLUSH, JOURNAL, JOURNAL_ENTRY, LEAVE, STORED, STORES, STORES_BYTES, STORES_ENTRY } from "./shared.ts";
import { DEEPEST, LOGGED, PENDING } from "./writer.ts";

const ZERO = constant(0);

export function noteCall(site: Wasm, target: Wasm, returnTo: Wasm): Wasm {
  return [
    when(w.equal(get(PENDING), constant(CALL_FRAMES * JOURNAL_ENTRY)), flush()),
    [site, target, returnTo].map((value, index) => w.store(JOURNAL + 4 * index, get(PENDING), value)),
    set(PENDING, w.add(get(PENDING), constant(JOURNAL_ENTRY))),
    set(DEEPEST, w.select(w.less(get(DEEPEST), get(PENDING)), get(PENDING), get(DEEPEST))),
  ];
}

/** A return from the journal's last call only strikes it out. */
export function noteReturn(address: Wasm): Wasm {
  const unexpected = w.or(w.not(get(PENDING)), w.unequal(w.load(JOURNAL - 4, get(PENDING)), address));
  const strikeOut = set(PENDING, w.subtract(get(PENDING), constant(JOURNAL_ENTRY)));
  return w.either(unexpected, [when(get(DEEPEST), flush()), w.call(LEAVE, address)], strikeOut);
}

function flush(): Wasm {
  return [w.call(FLUSH, get(PENDING), get(DEEPEST)), set(PENDING, ZERO), set(DEEPEST, ZERO)];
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
