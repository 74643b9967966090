/** The ecalls of Ripes and of programs for GNU's tools: RARS's, with some of Linux's. */
import { printing } from "../../mars/services/console.ts";
import { openNamed } from "../../mars/services/files.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Service, Services } from "../../mars/services/service.ts";
import { binaryDigits, hex } from "../../support/numerals.ts";
import { RARS_SERVICES } from "./rars.ts";

const ACCESS_BITS = 3;
const [READ_ONLY, WRITE_ONLY] = [0, 1];
/** The flags of `open`. Ripes has those of the newlib C library. */
const FLAGS = {
  ripes: { append: 0x8, create: 0x200, truncate: 0x400 },
  linux: { append: 0x400, create: 0x40, truncate: 0x200 },
};
const LAST_CONSOLE_DESCRIPTOR = 2;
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

/** A file that is only written starts empty, as in RARS, unless it is appended to. */
function open(guest: Guest, address: number, flags: number, { append, create, truncate }: typeof FLAGS.linux): void {
  const access = flags & ACCESS_BITS;
  openNamed(guest, address, (path) => {
    const { files } = guest;
    if (access === READ_ONLY) return files.openFor(path, { reads: true });
    const reads = access !== WRITE_ONLY;
    if (flags & append) return files.openFor(path, { reads, writes: "at end" });
    const kept = reads && !(flags & truncate) && (files.exists(path) || !(flags & create));
    return files.openFor(path, { reads, writes: kept ? "over" : "afresh" });
  });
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
  // A C library asks this before it prints. It learns only whether the descriptor is open.
  80: {
    name: "file status",
    args: 2,
    run: (guest, descriptor) =>
      guest.setResult(descriptor >>> 0 <= LAST_CONSOLE_DESCRIPTOR || guest.files.isOpen(descriptor) ? 0 : -1),
  },
  214: BREAK,
  1024: { name: "open file", args: 2, run: (guest, path, flags) => open(guest, path, flags, FLAGS.ripes) },
};

export const GNU_SERVICES: Services = {
  ...RARS_SERVICES,
  // Both use 56, but no message of RARS's lies at this address.
  56: {
    name: "open file, or integer message dialog",
    args: 3,
    run: (guest, a0, a1, a2) =>
      a0 === AT_FDCWD ? open(guest, a1, a2, FLAGS.linux) : RARS_SERVICES[56]?.run(guest, a0, a1, 0, 0),
  },
  94: RARS_SERVICES[93],
  214: BREAK,
};
