import type { Dataflow } from "../../architecture.ts";
import { type Fetched, holdsDouble, registerIn } from "./fetch.ts";
import type { Field } from "./fields.ts";
import type { Mnemonic } from "./instructions.ts";
import { highHalf } from "./registers.ts";

/** Whether a branch goes, from the signed values of what it reads. */
const CONDITIONS: Partial<Record<Mnemonic, (first: number, second: number) => boolean>> = {
  beq: (a, b) => a === b,
  bne: (a, b) => a !== b,
  blt: (a, b) => a < b,
  bge: (a, b) => a >= b,
  bltu: (a, b) => a >>> 0 < b >>> 0,
  bgeu: (a, b) => a >>> 0 >= b >>> 0,
};

const IMMEDIATES: readonly Field[] = ["immediate", "storeOffset", "shift", "upper", "csrImmediate"];
const NOP = 0x13;
const NOTHING: Dataflow = { kind: "none", reads: [[], []], writes: [], immediate: false, delaySlot: false };

export function dataflow({ form, word }: Fetched): Dataflow {
  if (!form || word === NOP || /^(ecall|ebreak|fence|wfi)/.test(form.name)) return NOTHING;
  const { name, fields, flow, category } = form;
  const registers = (...wanted: Field[]): string[] =>
    wanted.flatMap((field) => {
      const register = fields.includes(field) && registerIn(field, word);
      if (!register) return [];
      return field.startsWith("f") && holdsDouble(form, field) ? [register, highHalf(register)] : [register];
    });
  const [first, second] = [registers("rs1", "fs1"), registers("rs2", "fs2", "fs3")];
  const condition = CONDITIONS[name];
  const memory = category === "load" || category === "store" ? category : "compute";
  return {
    // What an atomic instruction gives comes from memory, as late as a load's result.
    kind: flow !== "next" ? (condition ? "branch" : "jump") : fields.includes("ordering") ? "load" : memory,
    reads: [name === "uret" ? ["uepc"] : first, second],
    writes: registers("rd", "fd").filter((each) => each !== "zero"),
    immediate: fields.some((field) => IMMEDIATES.includes(field)),
    taken: condition && ((register) => condition(register(first[0]) | 0, register(second[0]) | 0)),
    delaySlot: false,
  };
}
