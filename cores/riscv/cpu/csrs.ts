/** The control and status registers. */
import { Exception } from "../../mars/cpu/exception.ts";
import { readField } from "../isa/fields.ts";
import type { InstructionForm } from "../isa/instructions.ts";
import { Csr, csrName } from "../isa/registers.ts";
import { FRM_SHIFT } from "./fpu.ts";
import { rs1 } from "./operation.ts";
import { FCSR, UCAUSE, UEPC, UIE, UIP, USCRATCH, USTATUS, UTVAL, UTVEC } from "./register-file.ts";

/** Bits of `ustatus`. */
export const TRAPS_ON = 1;
export const TRAPS_WERE_ON = 0x10;

/** The slot of each CSR that can be written, which of its bits exist, and how far up in the slot they lie. */
const WRITABLE = new Map<number, readonly [slot: number, mask: number, shift: number]>([
  [Csr.ustatus, [USTATUS, TRAPS_ON | TRAPS_WERE_ON, 0]],
  [Csr.fflags, [FCSR, 0x1f, 0]],
  [Csr.frm, [FCSR, 7, FRM_SHIFT]],
  [Csr.fcsr, [FCSR, 0xff, 0]],
  [Csr.uie, [UIE, -1, 0]],
  [Csr.utvec, [UTVEC, -1, 0]],
  [Csr.uscratch, [USCRATCH, -1, 0]],
  [Csr.uepc, [UEPC, -1, 0]],
  [Csr.ucause, [UCAUSE, -1, 0]],
  [Csr.utval, [UTVAL, -1, 0]],
  [Csr.uip, [UIP, -1, 0]],
]);

export function readWritable(registers: Int32Array, number: number): number | undefined {
  const place = WRITABLE.get(number);
  return place && (registers[place[0]] >> place[2]) & place[1];
}

/** It leaves one that can only be read as it is. */
export function writeCsr(registers: Int32Array, number: number, value: number): void {
  const place = WRITABLE.get(number);
  if (!place) return;
  const [slot, mask, shift] = place;
  registers[slot] = (registers[slot] & ~(mask << shift)) | ((value & mask) << shift);
}

export interface CsrAccess {
  number: number;
  before: number;
  /** Undefined if the instruction only reads. */
  after: number | undefined;
}

/** What a CSR instruction would do. `read` gives nothing for a CSR that does not exist. */
export function csrAccess(
  { name, fields }: InstructionForm,
  word: number,
  registers: Int32Array,
  read: (number: number) => number | undefined,
): CsrAccess {
  const number = readField("csr", word);
  const before = read(number);
  if (before === undefined) {
    const hint = "programs run in user mode, whose trap registers are `ustatus`, `utvec`, `uepc`, `ucause` and so on";
    throw new Exception("unknown-csr", `there is no CSR ${csrName(number)}`, hint);
  }
  const replaces = name.startsWith("csrrw");
  if (!replaces && rs1(word) === 0) return { number, before, after: undefined };
  if (!WRITABLE.has(number)) throw new Exception("read-only-csr", `the CSR \`${csrName(number)}\` can only be read`);
  const operand = fields.includes("rs1") ? registers[rs1(word)] : rs1(word);
  const merged = name.startsWith("csrrs") ? before | operand : before & ~operand;
  return { number, before, after: replaces ? operand : merged };
}
