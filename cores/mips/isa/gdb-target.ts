import { type GdbTarget, sameInGdb } from "../../gdb-target.ts";
import { REGISTER_NAMES } from "./registers.ts";

export function gdbTarget(): GdbTarget {
  return {
    architecture: "mips",
    stopsBeforeAccess: true,
    features: {
      "org.gnu.gdb.mips.cpu": [
        ...REGISTER_NAMES.map((name, number) => ({ name: `r${number}`, words: [name] })),
        ...["lo", "hi", "pc"].map((name) => sameInGdb(name)),
      ],
      "org.gnu.gdb.mips.cp0": [sameInGdb("status"), { name: "badvaddr", words: ["vaddr"] }, sameInGdb("cause")],
      "org.gnu.gdb.mips.fpu": [
        ...Array.from({ length: 32 }, (_, number) => sameInGdb(`f${number}`, "ieee_single")),
        sameInGdb("fcsr"),
        sameInGdb("fir"),
      ],
    },
  };
}
