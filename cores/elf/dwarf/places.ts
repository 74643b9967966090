/** Turns the simple ones among DWARF's expressions into places. A value that must be computed counts as optimised away. */
import type { Place } from "../../debug-info.ts";
import type { Cursor } from "../cursor.ts";
import type { Unit } from "./entries.ts";

// biome-ignore format: a plain list
const Op = {
  addr: 0x03, const1u: 0x08, const4s: 0x0d, constu: 0x10, consts: 0x11, plusUconst: 0x23, lit0: 0x30, reg0: 0x50,
  breg0: 0x70, regx: 0x90, fbreg: 0x91, piece: 0x93, frameAddress: 0x9c, stackValue: 0x9f, addrx: 0xa1,
} as const;
const WORD_BYTES = 4;

/** The CPU's name for one of DWARF's register numbers, with that of its high word if it can hold a double. */
export type RegisterNames = (number: number) => readonly string[];

export interface Setting {
  unit: Unit;
  registers: RegisterNames;
  /** Of the function that the expression is in. */
  frameBase?: Place;
}

export function placeOf(expression: Cursor, setting: Setting): Place | undefined {
  const pieces: string[] = [];
  while (!expression.done) {
    const place = readPlace(expression, setting);
    if (!place || expression.done) return pieces.length === 0 ? place : undefined;
    const isPiece = expression.byte() === Op.piece && expression.varying() === WORD_BYTES;
    if (!isPiece || place.kind !== "registers") return undefined;
    pieces.push(place.registers[0]);
  }
  return pieces.length > 0 ? { kind: "registers", registers: pieces } : undefined;
}

/** DWARF 2 gives a member's offset as an expression. */
export function memberOffset(expression: Cursor): number {
  return !expression.done && expression.byte() === Op.plusUconst ? expression.varying() : 0;
}

function readPlace(cursor: Cursor, { unit, registers, frameBase }: Setting): Place | undefined {
  const op = cursor.byte();
  /** Some operations come in a row of 32, one for each number or register. */
  const among = (first: number): boolean => op >= first && op < first + 32;
  const constant = (value: number): Place | undefined =>
    !cursor.done && cursor.byte() === Op.stackValue ? { kind: "constant", value } : undefined;
  if (op === Op.addr) return { kind: "address", address: cursor.word() };
  if (op === Op.addrx) return { kind: "address", address: unit.address(cursor.varying()) };
  if (op === Op.frameAddress) return { kind: "frame", offset: 0 };
  if (op === Op.fbreg) return frameBase && moved(frameBase, cursor.varying(true));
  if (among(Op.lit0)) return constant(op - Op.lit0);
  if (op === Op.constu || op === Op.consts) return constant(cursor.varying(op === Op.consts));
  if (op >= Op.const1u && op <= Op.const4s) {
    const size = 1 << ((op - Op.const1u) >> 1);
    return constant(op & 1 ? cursor.signed(size) : cursor.unsigned(size));
  }
  const first = [Op.reg0, Op.breg0].find(among);
  if (first === undefined && op !== Op.regx) return undefined;
  const names = registers(first === undefined ? cursor.varying() : op - first);
  if (names.length === 0) return undefined;
  if (first === Op.breg0) return { kind: "based", register: names[0], offset: cursor.varying(true) };
  return { kind: "registers", registers: [...names] };
}

function moved(base: Place, offset: number): Place | undefined {
  if (base.kind === "registers") return { kind: "based", register: base.registers[0], offset };
  return base.kind === "frame" || base.kind === "based" ? { ...base, offset: base.offset + offset } : undefined;
}
