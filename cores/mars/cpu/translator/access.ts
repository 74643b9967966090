import * as w from "../../../wasm/emitter.ts";
import { Access, constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { CACHE_ENTRIES, HOLE, HOLED, PAGE_BITS, PAGE_BYTES, READ, SHIFT, WRITE } from "../pages.ts";
import { type Action, ADDRESS, ENTRY, VALUE, type Writer } from "./writer.ts";

/** As `locate` in pages.ts, where an entry takes 16 bytes. It takes the address in `ADDRESS`, and gives the index in `VALUE`. */
export function locate(out: Writer, action: Action, size: number, alignment: number, watches: boolean): Wasm {
  const [address, entry] = [get(ADDRESS), get(ENTRY)];
  const admitted = w.load(4 * (action === "load" ? READ : WRITE), entry);
  const page = w.and(address, constant(-PAGE_BYTES | (alignment - 1)));
  const offset = w.and(address, constant(PAGE_BYTES - 1));
  const [holeStart, holeEnd] = [0, 2].map((half) => w.load(4 * HOLE + half, entry, Access.loadHalfUnsigned));
  const inHole = w.and(w.less(holeStart, w.add(offset, constant(size))), w.less(offset, holeEnd));
  const refused = w.unequal(admitted, page);
  return [
    set(ENTRY, w.and(w.shiftRightUnsigned(address, constant(PAGE_BITS - 4)), constant((CACHE_ENTRIES - 1) << 4))),
    out.declineIf(watches ? w.both(refused, w.or(w.unequal(admitted, w.or(page, constant(HOLED))), inHole)) : refused),
    alignment < size ? out.declineIf(w.less(constant(PAGE_BYTES - size), offset)) : [],
    set(VALUE, w.add(address, w.load(4 * SHIFT, entry))),
  ];
}
