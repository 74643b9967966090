import { type GdbRegister, type GdbTarget, sameInGdb } from "../../gdb-target.ts";
import { Csr, FLOAT_REGISTER_NAMES, highHalf, REGISTER_NAMES } from "./registers.ts";

const POINTERS: Readonly<Record<string, GdbRegister["type"]>> = {
  ra: "code_ptr",
  pc: "code_ptr",
  sp: "data_ptr",
  gp: "data_ptr",
  tp: "data_ptr",
};

export function gdbTarget(): GdbTarget {
  const controls = Object.keys(Csr).map((name) => sameInGdb(name));
  return {
    architecture: "riscv:rv32",
    stopsBeforeAccess: true,
    features: {
      "org.gnu.gdb.riscv.cpu": [...REGISTER_NAMES, "pc"].map((name) => sameInGdb(name, POINTERS[name])),
      "org.gnu.gdb.riscv.fpu": [
        ...FLOAT_REGISTER_NAMES.map((name) => ({ name, words: [name, highHalf(name)], type: "ieee_double" as const })),
        ...controls.filter(({ name }) => name.startsWith("f")),
      ],
      "org.gnu.gdb.riscv.csr": controls.filter(({ name }) => !name.startsWith("f")),
    },
  };
}
