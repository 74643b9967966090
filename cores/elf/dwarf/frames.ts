/** Reads the call frame information in `.debug_frame` and `.eh_frame`, which differ only in their headers. */
import type { FrameRule } from "../../debug-info.ts";
import type { Cursor } from "../cursor.ts";
import type { ElfFile } from "../file.ts";
import type { RegisterNames } from "./places.ts";

/** What many functions' records share. */
interface Common {
  codeFactor: number;
  dataFactor: number;
  /** How addresses are written, and whether each record has a block of extra data. */
  encoding: number;
  augmented: boolean;
  instructions: Cursor;
}

interface State {
  register: number;
  offset: number;
  saved: Record<string, number>;
}

// biome-ignore format: a plain list
const Op = {
  nothing: 0, advance1: 2, advance2: 3, advance4: 4, offsetExtended: 5, restoreExtended: 6, undefined: 7, same: 8,
  remember: 10, recall: 11, define: 12, defineRegister: 13, defineOffset: 14, offsetSigned: 17,
  defineOffsetSigned: 19, argumentsSize: 0x2e, advance: 0x40, offset: 0x80, restore: 0xc0,
} as const;
const FROM_HERE = 0x10;
const RULE_COST = 64;

export function readFrames(file: ElfFile, registers: RegisterNames): FrameRule[] {
  return [".debug_frame", ".eh_frame"].flatMap((name) => {
    const forExceptions = name === ".eh_frame";
    const section = file.contents(name);
    const sectionAddress = file.section(name)?.address ?? 0;
    const rules: FrameRule[] = [];
    while (!section.done) {
      const start = section.at + 4;
      const record = section.part(section.word());
      if (record.done) continue;
      const pointer = record.word();
      if (pointer === (forExceptions ? 0 : 0xffffffff)) continue;
      const common = readCommon(section.from(forExceptions ? start - pointer : pointer));
      const address = (record.word() + (common.encoding & FROM_HERE ? sectionAddress + start + 4 : 0)) >>> 0;
      const end = address + record.word();
      if (common.augmented) record.skip(record.varying());
      new Interpreter(common, registers, rules, address).run(record, end);
    }
    return rules;
  });
}

function readCommon(section: Cursor): Common {
  const record = section.part(section.word());
  record.skip(4);
  const version = record.byte();
  const augmentation = record.string();
  if (version >= 4) record.skip(2);
  const [codeFactor, dataFactor, _returnRegister] = [record.varying(), record.varying(true), record.varying()];
  const augmented = augmentation.startsWith("z");
  const extra = record.part(augmented ? record.varying() : 0).bytes;
  // The tools put the encoding last, after those of the routines for exceptions.
  const encoding = augmentation.includes("R") ? (extra.at(-1) ?? 0) : 0;
  return { codeFactor, dataFactor, encoding, augmented, instructions: record };
}

/** Adds one function's rules. It stops at an instruction that it does not know, and the rest then has no rule. */
class Interpreter {
  private readonly common: Common;
  private readonly registers: RegisterNames;
  private readonly rules: FrameRule[];
  private readonly remembered: State[] = [];
  private state: State = { register: -1, offset: 0, saved: {} };
  private address: number;

  constructor(common: Common, registers: RegisterNames, rules: FrameRule[], address: number) {
    this.common = common;
    this.registers = registers;
    this.rules = rules;
    this.address = address;
  }

  run(record: Cursor, end: number): void {
    for (const cursor of [this.common.instructions, record]) {
      while (!cursor.done) if (!this.step(cursor)) return;
    }
    this.advanceTo(end, record);
  }

  private step(cursor: Cursor): boolean {
    const { state, common } = this;
    const byte = cursor.byte();
    const [op, operand] = byte >= Op.advance ? [byte & 0xc0, byte & 0x3f] : [byte, 0];
    const advance = (delta: number): void => this.advanceTo(this.address + delta * common.codeFactor, cursor);
    // biome-ignore format: one instruction to a line
    switch (op) {
      case Op.nothing: break;
      case Op.advance: advance(operand); break;
      case Op.advance1: case Op.advance2: case Op.advance4: advance(cursor.unsigned(1 << (op - Op.advance1))); break;
      case Op.offset: this.save(operand, cursor.varying()); break;
      case Op.offsetExtended: case Op.offsetSigned: this.save(cursor.varying(), cursor.varying(op === Op.offsetSigned)); break;
      case Op.restore: this.save(operand); break;
      case Op.restoreExtended: case Op.undefined: case Op.same: this.save(cursor.varying()); break;
      case Op.remember: cursor.allowance.spend(RULE_COST); this.remembered.push(copyOf(state)); break;
      case Op.recall: this.state = this.remembered.pop() ?? state; break;
      case Op.define: state.register = cursor.varying(); state.offset = cursor.varying(); break;
      case Op.defineRegister: state.register = cursor.varying(); break;
      case Op.defineOffset: state.offset = cursor.varying(); break;
      case Op.defineOffsetSigned: state.offset = cursor.varying(true) * common.dataFactor; break;
      case Op.argumentsSize: cursor.varying(); break;
      default: return false;
    }
    return true;
  }

  /** Without an offset, the register holds the caller's value again. */
  private save(number: number, factoredOffset?: number): void {
    for (const [index, name] of this.registers(number).entries()) {
      if (factoredOffset === undefined) delete this.state.saved[name];
      else this.state.saved[name] = factoredOffset * this.common.dataFactor + 4 * index;
    }
  }

  private advanceTo(end: number, { allowance }: Cursor): void {
    const { address, state } = this;
    const [register] = this.registers(state.register);
    allowance.spend(RULE_COST);
    if (register && end > address) this.rules.push({ ...copyOf(state), register, address, end });
    this.address = end;
  }
}

function copyOf(state: State): State {
  return { ...state, saved: { ...state.saved } };
}
