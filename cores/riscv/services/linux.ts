/** The ecalls of Ripes and of programs for GNU's tools: RARS's, with some of Linux's. */
import { printing } from "../../mars/services/console.ts";
import { Mode } from "../../mars/services/file-system.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Service, Services } from "../../mars/services/service.ts";
import { binaryDigits, hex } from "../../support/numerals.ts";
import { RARS_SERVICES } from "./rars.ts";

const ACCESS_BITS = 3;
const APPEND = { ripes: 0x8, linux: 0x400 };
/** The first argument of `openat`, for a path in the working folder. */
const AT_FDCWD = -100;

/** As in Linux, it answers with the end of the heap, whether it moved or not. */
const BREAK: Service = {
  name: "set heap end",
  args: 1,
  run(guest, end) {
    const { heapBase, data } = guest.memory.layout;
    if (end >= heapBase && end <= data.end) guest.heapEnd = end;
    guest.setResult(guest.heapEnd);
  },
};

function open(guest: Guest, path: number, flags: number, append: number): void {
  const mode = (flags & ACCESS_BITS) === 0 ? Mode.READ : flags & append ? Mode.APPEND : Mode.WRITE;
  RARS_SERVICES[1024]?.run(guest, path, mode, 0, 0);
}

export const RIPES_SERVICES: Services = {
  ...RARS_SERVICES,
  2: printing("float", 1, (_, bits) => `${Number(new Float32Array(Int32Array.of(bits).buffer)[0].toPrecision(6))}`),
  31: {
    name: "cycles",
    args: 0,
    run(guest) {
      guest.setArgument(0, guest.cycles);
      guest.setArgument(1, guest.cycles / 2 ** 32);
    },
  },
  34: printing("hexadecimal", 1, (_, value) => hex(value >>> 0, 4)),
  35: printing("binary", 1, (_, value) => `0b${binaryDigits(value, 32)}`),
  214: BREAK,
  1024: { name: "open file", args: 2, run: (guest, path, flags) => open(guest, path, flags, APPEND.ripes) },
};

export const GNU_SERVICES: Services = {
  ...RARS_SERVICES,
  // Both use 56, but no message of RARS's lies at this address.
  56: {
    name: "open file, or integer message dialog",
    args: 3,
    run: (guest, a0, a1, a2) =>
      a0 === AT_FDCWD ? open(guest, a1, a2, APPEND.linux) : RARS_SERVICES[56]?.run(guest, a0, a1, 0, 0),
  },
  94: RARS_SERVICES[93],
  214: BREAK,
};
