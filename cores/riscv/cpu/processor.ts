import { Exception } from "../../mars/cpu/exception.ts";
import type { Memory } from "../../mars/cpu/memory.ts";
import { Processor } from "../../mars/cpu/processor.ts";
import { destination } from "../../mars/cpu/slots.ts";
import { hex } from "../../support/numerals.ts";
import { isShort } from "../isa/compressed.ts";
import { FORMS, type InstructionForm } from "../isa/instructions.ts";
import { Csr, type CsrName, FloatRegister, MISA } from "../isa/registers.ts";
import { rv64Name } from "../isa/rv64.ts";
import { RiscvCore } from "./core.ts";
import { csrAccess, readWritable, TRAPS_ON, TRAPS_WERE_ON, writeCsr } from "./csrs.ts";
import { FPU_OPERATIONS } from "./fpu.ts";
import { INTEGER_OPERATIONS } from "./integer.ts";
import { type Operation, result } from "./operation.ts";
import { FAULTED, RESERVED, SLOTS, UCAUSE, UEPC, UIE, UIP, USTATUS, UTVAL, UTVEC } from "./register-file.ts";

export interface ProcessorSettings {
  /** As in RARS, a conversion to the nearest integer sends a tie away from zero. */
  tiesAway: boolean;
  /** `time` counts the milliseconds that this makes of the cycles. */
  clockHz: number;
  /** What the CSR `misa` holds, if there is one. */
  misa?: number;
}

/** What each kind puts in `ucause`, less 1 for a misaligned address. Other kinds never reach a handler. */
const CAUSES: Readonly<Record<string, number | undefined>> = {
  "bad-pc": 1,
  "illegal-instruction": 2,
  "unknown-csr": 2,
  "read-only-csr": 2,
  "rounding-mode": -1,
  "address-load": 5,
  "address-store": 7,
  "unknown-syscall": 8,
};

/** By tool: the code, which is also the bit of `uie` that allows it, and what goes in `utval`. */
const INTERRUPTS: Readonly<Record<string, readonly [code: number, value: number]>> = {
  software: [0, 0],
  timer: [4, 0x10],
  keyboard: [8, 0x40],
  "text display": [8, 0x80],
  "lab counter": [8, 0x100],
  "lab keypad": [8, 0x200],
};
const INTERRUPT = 1 << 31;
const SOFTWARE_PENDING = 1;
/** In the low bits of `utvec`. The standard says 1, and RARS 2. */
const VECTORED = 2;

const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries({ ...INTEGER_OPERATIONS, ...FPU_OPERATIONS }),
);

export function operationOf(form: InstructionForm): Operation | undefined {
  return OPERATIONS.get(form.name);
}

/** What a word that is not in the instruction table raises. */
export function illegalInstruction(word: number): Exception {
  const name = rv64Name(word);
  const bits = hex(word, isShort(word) && word >>> 16 === 0 ? 4 : 8);
  if (!name) return new Exception("illegal-instruction", `${bits} is not an instruction`);
  const hint = "build the program for RV32; with GCC or Clang, add `-march=rv32imafdc -mabi=ilp32d`";
  const message = `${bits} (${name}) is an instruction of 64-bit RISC-V (RV64), and this machine has 32 bits`;
  return new Exception("illegal-instruction", message, hint);
}

/** RV32IMAFDC in user mode, with the traps and interrupts of RARS 1.6. */
export class RiscvProcessor extends Processor<InstructionForm> {
  declare readonly core: RiscvCore;
  /** Hears of each `ebreak`. The program carries on. */
  onBreak = (): void => {};
  private readonly settings: ProcessorSettings;

  constructor(memory: Memory<InstructionForm>, settings: ProcessorSettings) {
    super(new RiscvCore(settings.tiesAway), memory, SLOTS);
    this.settings = settings;
  }

  get interruptsOn(): boolean {
    return (this.core.registers[USTATUS] & TRAPS_ON) !== 0;
  }

  /** Instructions that did not fault. */
  get completed(): number {
    return this.instructions - (this.core.registers[FAULTED] >>> 0);
  }

  override accepts(tool: string): boolean {
    return this.interruptsOn && ((this.core.registers[UIE] >> INTERRUPTS[tool][0]) & 1) === 1;
  }

  register(name: string): number {
    const slot = SLOTS.get(name);
    return slot === undefined ? (this.csr(csrNamed(name)) ?? 0) : this.core.registers[slot];
  }

  /** A float register is given a float. For a double, set its high word afterwards. */
  setRegister(name: string, value: number): void {
    const slot = SLOTS.get(name);
    if (slot === undefined) writeCsr(this.core.registers, csrNamed(name), value);
    else if (name in FloatRegister) this.core.setSingleBits(FloatRegister[name as keyof typeof FloatRegister], value);
    else this.core.registers[destination(slot)] = value;
  }

  /** Nothing if there is no such CSR. */
  csr(number: number): number | undefined {
    const ms = Math.floor((this.cycles * 1000) / this.settings.clockHz);
    // biome-ignore format: one family to a line
    switch (number) {
      case Csr.cycle: case Csr.instret: return this.completed | 0;
      case Csr.cycleh: case Csr.instreth: return (this.completed / 2 ** 32) | 0;
      case Csr.time: return ms | 0;
      case Csr.timeh: return (ms / 2 ** 32) | 0;
      case MISA: return this.settings.misa;
      default: return readWritable(this.core.registers, number);
    }
  }

  enterHandler({ kind, access }: Exception, tool = "software"): boolean {
    const { registers, pc } = this.core;
    const base = registers[UTVEC] & ~3;
    if (kind === "interrupt") {
      const [code, value] = INTERRUPTS[tool];
      const waited = tool !== "software" && this.idles(this.memory.fetch(pc)?.formAt(pc));
      const handler = (registers[UTVEC] & 3) === VECTORED ? base + 4 * code : base;
      if (tool === "software") registers[UIP] &= ~SOFTWARE_PENDING;
      return this.trap(handler, INTERRUPT | code, value, waited ? pc + 4 : pc);
    }
    const cause = CAUSES[kind];
    // An instruction that could not be fetched was not counted.
    if (kind !== "bad-pc") registers[FAULTED]++;
    if (cause === undefined || !this.interruptsOn) return false;
    const misaligned = kind === "bad-pc" ? pc % this.memory.text.grain !== 0 : access?.problem === "misaligned";
    return this.trap(base, misaligned ? cause - 1 : cause, access?.address ?? 0, pc);
  }

  protected override idles(form: InstructionForm | undefined): boolean {
    return form === FORMS.wfi;
  }

  protected perform(form: InstructionForm | undefined, word: number, following: number): number | undefined {
    if (!form) throw illegalInstruction(word);
    const operation = operationOf(form);
    if (operation) operation(this.core, word, this.memory);
    else if (form.name === "ecall") return this.syscall() ? following : undefined;
    else if (form.name === "ebreak") this.onBreak();
    else if (form.name === "wfi") return this.core.pc;
    else if (form.name === "uret") return this.unlessInterrupted(this.leaveHandler());
    else {
      const { registers } = this.core;
      const { number, before, after } = csrAccess(form, word, registers, (each) => this.csr(each));
      if (after !== undefined) writeCsr(registers, number, after);
      registers[result(word)] = before;
      return this.unlessInterrupted(following);
    }
    return following;
  }

  private trap(handler: number, cause: number, value: number, resumeAt: number): boolean {
    const { registers } = this.core;
    if (!this.memory.fetch(handler)) return false;
    registers[UCAUSE] = cause;
    registers[UTVAL] = value;
    registers[UEPC] = resumeAt;
    registers[USTATUS] = TRAPS_WERE_ON;
    registers[RESERVED] = 0;
    this.callHandler(handler, registers[UEPC]);
    return true;
  }

  private leaveHandler(): number {
    const { registers } = this.core;
    registers[USTATUS] = registers[USTATUS] & TRAPS_WERE_ON ? TRAPS_ON : 0;
    this.endHandlerCall();
    return registers[UEPC];
  }

  /** Only a CSR instruction or `uret` can make a software interrupt due. */
  private unlessInterrupted(next: number): number {
    if (!(this.core.registers[UIP] & SOFTWARE_PENDING) || !this.accepts("software")) return next;
    this.core.pc = next;
    const hint = "put the handler's address in `utvec` before you set bit 0 of `uip`";
    throw new Exception("interrupt", "the program raised a software interrupt, and there is no handler", hint);
  }
}

function csrNamed(name: string): number {
  if (!Object.hasOwn(Csr, name)) throw new RangeError(`RISC-V has no register "${name}"`);
  return Csr[name as CsrName];
}
