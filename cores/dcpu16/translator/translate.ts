/**
 * Turns instructions into one WebAssembly function that works on the CPU's cells in place. Each instruction first checks
 * that memory still holds it, and reads its extra words as it runs. So code that modifies itself needs no invalidation:
 * where the check fails, the function returns, and the CPU runs whatever is there.
 */
import * as w from "../../wasm/emitter.ts";
import { Access, constant, get, set, type Wasm } from "../../wasm/emitter.ts";
import { Labels } from "../../wasm/labels.ts";
import { moduleOf } from "../../wasm/module.ts";
import { EX, I, J, LITERAL, PC, REGISTERS, SP } from "../cells.ts";
import { hasExtraWord, isInMemory, isRegister, type Operand, Register, type Side, sidesInOrder } from "../encoding.ts";
import type { Version } from "../instructions.ts";
import type { Instruction } from "./discover.ts";
import { CALCULATIONS, TESTS } from "./operations.ts";

/** The function's locals. It is given the first two, and returns FUEL: the cycles that are left, which may be below 0. */
const [FUEL, AT, COUNT, RESULT, OLD_SP, TARGET_ADDRESS, TARGET, SOURCE] = [0, 1, 2, 3, 4, 5, 6, 7];
const LOCALS = 8;
/** The byte at which the function stores the number of instructions that it ran. This is past the cells. */
export const COUNT_OFFSET = 0x20100;
/** A table with a word for each address: the number of its translated instruction, counted from 1, or else 0. */
export const ENTRIES_OFFSET = 0x20200;

/** The call stack's functions, with how many numbers each takes. */
const IMPORTS = { enter: 3, leave: 1 };
const [ENTER, LEAVE] = [0, 1];

const read = (cell: number): Wasm => w.load(cell * 2, constant(0), Access.loadHalfUnsigned);
const write = (cell: number, value: Wasm): Wasm => w.store(cell * 2, constant(0), value, Access.storeHalf);
const increase = (cell: number, by: number): Wasm => write(cell, w.add(read(cell), constant(by)));
const bytesFor = (address: Wasm): Wasm => w.shiftLeft(address, constant(1));
const wrapped = (value: Wasm): Wasm => w.and(value, constant(0xffff));

/** The instructions are in address order. */
export function translate(version: Version, instructions: readonly Instruction[]): Uint8Array<ArrayBuffer> {
  const addresses = instructions.map(({ address }) => address);
  const labels = new Labels<number | "out" | "dispatch">();
  const entry = w.load(ENTRIES_OFFSET, bytesFor(get(AT)), Access.loadHalfUnsigned);
  const entries = new Map(addresses.map((address, index) => [index + 1, address]));
  const dispatch = (): Wasm => labels.branchBy(entry, entries, 1, "out");
  const each = (index: number): Wasm =>
    new Translator(version, labels, instructions[index], addresses[index + 1]).code();
  return moduleOf({ functions: IMPORTS }, { integers: LOCALS, doubles: 0 }, [
    labels.block("out", () => labels.loop("dispatch", () => labels.sequence(addresses, dispatch, each))),
    write(PC, get(AT)),
    w.store(COUNT_OFFSET, constant(0), get(COUNT)),
    get(FUEL),
  ]);
}

/** Writes one instruction. */
class Translator {
  private readonly version: Version;
  private readonly labels: Labels<number | "out" | "dispatch">;
  private readonly instruction: Instruction;
  /** The address of the instruction whose code comes next. */
  private readonly following: number | undefined;

  constructor(version: Version, labels: Translator["labels"], instruction: Instruction, following?: number) {
    this.version = version;
    this.labels = labels;
    this.instruction = instruction;
    this.following = following;
  }

  code(): Wasm {
    const { words, info } = this.instruction;
    const changed = Array.from(words, ([address, word]) => w.unequal(read(address), constant(word)));
    const checks = [w.less(get(FUEL), constant(1)), ...changed].map((reason) => this.leaveToCpuIf(reason));
    if (info.shape === "test") return [checks, this.test()];
    return [checks, info.shape === "special" ? this.call() : this.store()];
  }

  private test(): Wasm {
    const { info, next, words, destination = next } = this.instruction;
    const fails = w.not((TESTS[info.name] as w.Binary)(get(TARGET), get(SOURCE)));
    const skip = (): Wasm => [spend(words.size - 1), this.branchTo(destination)];
    return [this.operands(), this.count(), this.labels.when(fails, skip), this.goOnAt(next)];
  }

  private call(): Wasm {
    const { address, next } = this.instruction;
    return [
      [this.operands(), this.count()],
      [increase(SP, -1), w.store(0, bytesFor(read(SP)), constant(next), Access.storeHalf)],
      w.call(ENTER, constant(address), get(SOURCE), constant(next)),
      this.jumpTo(get(SOURCE)),
    ];
  }

  private store(): Wasm {
    const { info, target, address, next, isJump } = this.instruction;
    const calculation = CALCULATIONS[info.name] as (b: Wasm, a: Wasm, ex: Wasm) => Wasm;
    const calculate = [this.operands(), set(RESULT, calculation(get(TARGET), get(SOURCE), read(EX)))];
    const setEx = info.setsEx ? write(EX, w.shiftRight(get(RESULT), constant(16))) : [];
    if (isRegister(target, Register.PC)) {
      const destination = wrapped(get(RESULT));
      return [
        [set(OLD_SP, read(SP)), calculate],
        // A jump to itself may halt the machine, which is for the CPU to decide.
        this.leaveToCpuIf(w.equal(destination, constant(address)), write(SP, get(OLD_SP))),
        [this.count(), setEx, isJump ? [] : w.call(LEAVE, destination), this.jumpTo(destination)],
      ];
    }
    const step = info.name === "STI" ? 1 : info.name === "STD" ? -1 : 0;
    const moveIndexes = step === 0 ? [] : [increase(I, step), increase(J, step)];
    return [calculate, this.count(), setEx, storeResult(target as Operand), moveIndexes, this.goOnAt(next)];
  }

  /** Sets TARGET and SOURCE, each before the other operand is touched. */
  private operands(): Wasm {
    let pc = (this.instruction.address + 1) & 0xffff;
    return sidesInOrder(this.version).map((side) => {
      const operand = this.instruction[side];
      const code = operand ? set(side === "target" ? TARGET : SOURCE, operandValue(operand, side, pc)) : [];
      if (hasExtraWord(operand)) pc = (pc + 1) & 0xffff;
      return code;
    });
  }

  private count(): Wasm {
    return [spend(this.instruction.cycles), set(COUNT, w.add(get(COUNT), constant(1)))];
  }

  private leaveToCpuIf(reason: Wasm, undo: Wasm = []): Wasm {
    const { labels, instruction } = this;
    return labels.when(reason, () => [undo, set(AT, constant(instruction.address)), labels.branch("out")]);
  }

  private goOnAt(address: number): Wasm {
    return address === this.following ? [] : this.branchTo(address);
  }

  private branchTo(address: number): Wasm {
    const { labels } = this;
    return labels.has(address) ? labels.branch(address) : [set(AT, constant(address)), labels.branch("dispatch")];
  }

  /** `address` is known only at run time. If it is still the one that was found, the jump needs no dispatch. */
  private jumpTo(address: Wasm): Wasm {
    const { labels } = this;
    const { destination: usual } = this.instruction;
    const isInReach = usual !== undefined && labels.has(usual);
    const shortCut = isInReach ? labels.when(w.equal(address, constant(usual)), () => labels.branch(usual)) : [];
    return [shortCut, set(AT, address), labels.branch("dispatch")];
  }
}

function spend(cycles: number): Wasm {
  return set(FUEL, w.subtract(get(FUEL), constant(cycles)));
}

/** `pc` is the address of the operand's extra word, if it has one. A target's address is kept for the store. */
function operandValue(operand: Operand, side: Side, pc: number): Wasm {
  switch (operand.mode) {
    case "register":
      return operand.register === Register.PC ? constant(pc) : read(REGISTERS + operand.register);
    case "short":
      return constant(operand.value);
    case "long":
      return read(pc);
    default: {
      const address = bytesFor(addressOf(operand, pc));
      return w.load(0, side === "target" ? w.tee(TARGET_ADDRESS, address) : address, Access.loadHalfUnsigned);
    }
  }
}

/** Moves SP for a push or a pop. */
function addressOf(operand: Operand, pc: number): Wasm {
  switch (operand.mode) {
    case "indirect":
      return read(REGISTERS + operand.register);
    case "indexed":
      return wrapped(w.add(read(REGISTERS + operand.register), read(pc)));
    case "push":
      return [increase(SP, -1), read(SP)];
    case "pop":
      return [read(SP), increase(SP, 1)];
    default:
      return read(pc);
  }
}

function storeResult(target: Operand): Wasm {
  if (isInMemory(target)) return w.store(0, get(TARGET_ADDRESS), get(RESULT), Access.storeHalf);
  return write(target.mode === "register" ? REGISTERS + target.register : LITERAL, get(RESULT));
}
