/**
 * What an outside compiler or assembler says about its program, in no tool's own format.
 *
 * Its lines go in the ordinary `sourceMap` and `sources`, and its functions and globals in `symbols` and `labels`.
 * A line may have many spans, and code without source, such as a C library, has none. The rest is here, as plain data.
 */
import type { OptionTable } from "./options.ts";

export interface DebugInfo {
  /** Everything else names a type by its index here, because types may refer to themselves. */
  types: DataType[];
  globals: Variable[];
  /** In address order. */
  functions: CompiledFunction[];
  /** In address order. Without them, only the innermost call's variables can be found. */
  frames: FrameRule[];
}

/** `end` is the first address past it. */
export interface AddressRange {
  address: number;
  end: number;
}

/** `name` is as C writes it: "unsigned int", "struct node *". `size` is in bytes. */
export type DataType = { name: string; size: number } & (
  | { kind: "void" | "function" | "float" | "boolean" }
  | { kind: "integer" | "character"; signed: boolean }
  | { kind: "enum"; signed: boolean; values: { name: string; value: number }[] }
  | { kind: "pointer"; target: number }
  | { kind: "array"; element: number; count: number }
  /** A union is a struct whose members overlap. */
  | { kind: "struct"; members: Member[] }
);

export interface Member {
  name: string;
  type: number;
  offset: number;
  /** Of a bit field. `first` counts from the lowest bit of the byte at `offset`. */
  bits?: { first: number; count: number };
}

/** Registers have the names that `Cpu.register` takes. */
export type Place =
  | { kind: "address"; address: number }
  /** In memory, at a register's value plus `offset`. */
  | { kind: "based"; register: string; offset: number }
  /** In memory, at the call's frame address plus `offset`; see `FrameRule`. */
  | { kind: "frame"; offset: number }
  /** The least significant first. */
  | { kind: "registers"; registers: string[] }
  | { kind: "constant"; value: number };

export interface Variable {
  name: string;
  type: number;
  /** The first that holds is used, and one without `during` always holds. If none does, it was optimised away. */
  places: (Place & { during?: AddressRange })[];
  /** The code of the block that declares it. Without this, it is known in all of its function. */
  scope?: AddressRange[];
  parameter?: boolean;
}

export interface CompiledFunction extends AddressRange {
  name: string;
  /** Where the code that sets up its frame has ended, so that its variables are in their places. */
  body: number;
  /** The type of its result. Without one, it gives none. */
  result?: number;
  /** The parameters come first, in order. */
  variables: Variable[];
}

/** How to find the caller's registers from a stretch of code. */
export interface FrameRule extends AddressRange {
  /** This register plus `offset` is the frame address: the stack pointer as it was before the call. */
  register: string;
  offset: number;
  /** The caller's registers that are kept in memory now, each with its offset from the frame address. */
  saved: Record<string, number>;
}

export const SYMBOLS_OPTION: OptionTable = {
  symbols: {
    type: "file",
    help: "A file of labels and source lines, for a program that another tool built. Default: one with the program's name",
  },
};

/** Of the files that are found beside a program by its name. Those that say most come first. */
export const SYMBOL_EXTENSIONS = [".sld", ".cdb", ".map", ".lst", ".sym", ".symbol"];

/** A source file's name as SDCC writes it in its symbols: `my-game.c` becomes `my_game.c`. */
export function nameInSdcc(name: string): string {
  return name.replace(/[^\w\x80-\uffff](?=.*\.)/g, "_");
}
