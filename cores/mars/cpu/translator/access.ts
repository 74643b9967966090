import type { Range } from "../../../cpu.ts";
import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { CACHE_ENTRIES, HOLED, PAGE_BITS, PAGE_BYTES, READ, SHIFT, WRITE } from "../pages.ts";
import { type Action, ADDRESS, ENTRY, VALUE, type Writer } from "./writer.ts";

/**
 * As `locate` in pages.ts, where an entry takes 16 bytes. It takes the address in `ADDRESS`, and gives the index in `VALUE`.
 * It needs no page's hole, since it knows the `watched` ranges themselves.
 */
export function locate(out: Writer, action: Action, size: number, alignment: number, watched: readonly Range[]): Wasm {
  const [address, entry] = [get(ADDRESS), get(ENTRY)];
  const admitted = w.load(4 * (action === "load" ? READ : WRITE), entry);
  const page = w.and(address, constant(-PAGE_BYTES | (alignment - 1)));
  const endsPage = w.less(constant(PAGE_BYTES - size), w.and(address, constant(PAGE_BYTES - 1)));
  const touches = ({ start, end }: Range): Wasm =>
    w.lessUnsigned(
      w.subtract(address, constant(start - size + 1)),
      constant(Math.min(end - start + size - 1, -1 >>> 0)),
    );
  return [
    set(ENTRY, w.and(w.shiftRightUnsigned(address, constant(PAGE_BITS - 4)), constant((CACHE_ENTRIES - 1) << 4))),
    out.declineIf(w.unequal(watched.length > 0 ? w.and(admitted, constant(~HOLED)) : admitted, page)),
    watched.map((range) => out.declineIf(touches(range))),
    alignment < size ? out.declineIf(endsPage) : [],
    set(VALUE, w.add(address, w.load(4 * SHIFT, entry))),
  ];
}
