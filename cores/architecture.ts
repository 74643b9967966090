import type { Effects } from "./effects.ts";
import type { GdbTarget } from "./gdb-target.ts";
import type { Language } from "./language.ts";
import type { Options } from "./options.ts";

export interface RegisterInfo {
  /** Lower case, with no sigil: "t0", "af'". */
  name: string;
  /** As source writes it: "$t0". */
  label: string;
  bits: number;
  /** The heading that it stands under in a debugger. Without one it is not listed, like a half of a listed pair. */
  group?: string;
  purpose: string;
  /** Names of its flag bits, by bit number. */
  flags?: Readonly<Record<number, string>>;
  /** The names of its halves, where those are registers too. */
  parts?: readonly string[];
  /** It usually holds an IEEE 754 number. */
  float?: boolean;
  /** It may also hold the low word of a double, whose high word is in the register of this name. */
  doubleWith?: string;
  /** It holds a float while that high word is all ones, and a double otherwise. */
  boxed?: boolean;
}

export interface MemoryRegion {
  name: string;
  start: number;
  size: number;
}

export interface Convention {
  stackPointer: string;
  /** Where a call leaves the address to come back to. Without one, it is pushed as a word. */
  returnRegister?: string;
  arguments: readonly string[];
  results: readonly string[];
  /** For floats and doubles, which are counted apart from the others. */
  floatArguments?: readonly string[];
  floatResults?: readonly string[];
  /**
   * As in C on MIPS, every argument has a place on the stack. `arguments` hold the first words of those places,
   * whatever is in them.
   */
  argumentsHavePlaces?: boolean;
  /** What a procedure must restore, besides the stack pointer. */
  saved: readonly string[];
  /**
   * What a call may change, besides the results. Only a convention that all programs are expected to follow lists them,
   * and the checks hold a program to no other.
   */
  temporaries?: readonly string[];
  /** The registers that a program may count on at its start. Without the list, those that are not 0 then. */
  setAtStart?: readonly string[];
  /** Programs for this CPU count on every register starting at 0. */
  zeroAtStart?: boolean;
  /** Where a procedure under test returns to: an address that no program runs, at which a probe is still asked. */
  returnAddress: number;
}

export type Category = "arithmetic" | "logic" | "move" | "load" | "store" | "branch" | "call" | "system" | "data";

export interface BitField {
  name: string;
  /** Binary digits, most significant first. The fields in order spell the whole instruction. */
  bits: string;
  meaning: string;
}

export interface Instruction {
  address: number;
  /** In memory units. */
  size: number;
  /** Source that assembles to the same units at this address; a data directive where no instruction does. */
  text: string;
  category: Category;
  /** `branch` may fall through; `jump` never does. Calls and returns may be conditional. */
  flow: "next" | "branch" | "jump" | "call" | "return";
  /** Where it goes, if the instruction alone says so. */
  target?: number;
  summary: string;
  fields: BitField[];
}

/** What an instruction asks of a five-stage datapath. */
export interface Dataflow {
  /** A `branch` is conditional. `none` passes through and uses nothing. */
  kind: "compute" | "load" | "store" | "branch" | "jump" | "none";
  /** The names of the registers that it reads as its first operand, and as its second or as the data to store. */
  reads: readonly [readonly string[], readonly string[]];
  writes: readonly string[];
  /** A constant from the instruction goes into the ALU. */
  immediate: boolean;
  /** Of a branch: whether it goes, with the registers as they are before it. */
  taken?(register: (name: string) => number): boolean;
  /** Of a branch or jump: the next instruction runs either way. */
  delaySlot: boolean;
}

/** How the textbooks draw a CPU's pipeline, where that differs from the plain datapath. */
export interface DatapathStyle {
  /** The fields of an instruction: the two registers that it reads, the one that it writes, and its constant. */
  fields?: readonly [first: string, second: string, destination: string, constant: string];
  /** The name of the unit that makes a word of the constant. */
  extender?: string;
  /** A target is the instruction's own address plus a constant from that unit. Otherwise it counts from the next one. */
  targetsFromOwnAddress?: boolean;
}

/** Reads one memory unit, with no side effects. */
export type Peek = (address: number) => number;

/** The name of an address, if it has one. */
export type Labeller = (address: number) => string | undefined;

/** A CPU and its assembly language, as data. */
export interface Architecture extends Language {
  /** The size of what one address holds. */
  unitBits: 8 | 16;
  addressBits: 16 | 32;
  /** Units in the CPU's natural word, least significant first. */
  wordUnits: number;
  /** Units that listings and views of memory show as one number: a word where every instruction is whole words, or else 1. */
  cellUnits: number;
  /** The name of the register that holds the address of the next instruction. */
  programCounter: string;
  regions: readonly MemoryRegion[];
  convention: Convention;
  decode(peek: Peek, address: number, label?: Labeller): Instruction;
  /** Only for an instruction set that fits the five-stage pipeline. `options` are the machine's. */
  dataflow?(peek: Peek, address: number, options: Options): Dataflow;
  datapath?: DatapathStyle;
  /** Without it, the checks find nothing. `options` are the machine's. */
  effects?(peek: Peek, address: number, options: Options): Effects;
  /** Only for a CPU that GDB knows. */
  gdb?(): GdbTarget;
  /** The lines that make a disassembly starting at `address` assemble there. */
  originDirective(address: number): string;
  /** The directive that lays down single memory units. */
  unitDirective: string;
}
