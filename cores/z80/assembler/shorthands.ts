// What sjasmplus accepts beyond Zilog's syntax: other spellings, several operands, and "fake" instructions.
import { isIndexed, type Operand, offsetBy, operandAt, shapesOf } from "./operands.ts";

export type Step = readonly [mnemonic: string, ...operands: Operand[]];

/** Mnemonics that Zilog does not have. */
export const EXTRA_MNEMONICS: ReadonlyMap<string, readonly string[]> = new Map([
  ["exa", ["ex", "af", "af'"]],
  ["exd", ["ex", "de", "hl"]],
  ["inf", ["in", "f", "(c)"]],
  ["sli", ["sll"]],
]);

const RESPELT = new Map<string, readonly string[]>([
  ["ex hl,de", ["de", "hl"]],
  ["ex af,af", ["af", "af'"]],
  ["ex af',af", ["af", "af'"]],
  ["ex af", ["af", "af'"]],
  ["in (c)", ["f", "(c)"]],
  ...["hl", "ix", "iy"].flatMap((pair): [string, string[]][] => [
    [`ex ${pair},(sp)`, ["(sp)", pair]],
    [`jp ${pair}`, [`(${pair})`]],
  ]),
]);

const HALVES: ReadonlyMap<string, readonly [high: string, low: string]> = new Map([
  ["bc", ["b", "c"]],
  ["de", ["d", "e"]],
  ["hl", ["h", "l"]],
  ["ix", ["ixh", "ixl"]],
  ["iy", ["iyh", "iyl"]],
]);

/** A 16-bit shift: the instruction that carries on into the second half, and whether the low half is first. */
const WIDE_SHIFTS: ReadonlyMap<string, readonly [string, boolean]> = new Map([
  ["rl", ["rl", true]],
  ["sla", ["rl", true]],
  ["sll", ["rl", true]],
  ["rr", ["rr", false]],
  ["sra", ["rr", false]],
  ["srl", ["rr", false]],
]);

/** The real instructions that an unknown form stands for. They may yet turn out not to exist. */
export function expandShorthand(mnemonic: string, operands: Operand[]): Step[] | undefined {
  const [first, second] = operands;
  if (!first) return undefined;
  const named = (shape: string): Operand => operandAt(first.place, shape);
  const respelt = RESPELT.get(`${mnemonic} ${shapesOf(operands)}`);
  if (respelt) return [[mnemonic, ...respelt.map(named)]];
  if (operands.length === 1) {
    if (mnemonic === "jp" && isIndexed(first) && !first.value) return [["jp", named(first.shape.replace("+d", ""))]];
    if (mnemonic === "add" || mnemonic === "adc" || mnemonic === "sbc") return [[mnemonic, named("a"), first]];
    return wideShift(mnemonic, first);
  }
  if (["push", "pop", "inc", "dec"].includes(mnemonic)) return operands.map((operand) => [mnemonic, operand]);
  if (operands.length > 2) {
    if (!["ld", "add", "adc", "sbc"].includes(mnemonic) || operands.length % 2 !== 0) return undefined;
    return operands.flatMap((operand, at): Step[] => (at % 2 ? [] : [[mnemonic, operand, operands[at + 1]]]));
  }
  if (mnemonic === "in" && second.shape === "(bc)") return [["in", first, named("(c)")]];
  if (mnemonic === "out" && first.shape === "(bc)") return [["out", named("(c)"), second]];
  if (mnemonic === "sub" && first.shape === "hl") {
    return [
      ["or", named("a")],
      ["sbc", first, second],
    ];
  }
  if (mnemonic === "ld") return wideLoad(first, second);
  return mnemonic === "ldi" || mnemonic === "ldd"
    ? steppingLoad(mnemonic === "ldi" ? "inc" : "dec", first, second)
    : undefined;
}

function halvesOf({ shape, place }: Operand): Operand[] | undefined {
  return HALVES.get(shape)?.map((half) => operandAt(place, half));
}

function pointerOf({ shape, place }: Operand): Operand {
  return operandAt(place, shape.slice(1, 3));
}

function wideShift(mnemonic: string, pair: Operand): Step[] | undefined {
  const shift = WIDE_SHIFTS.get(mnemonic);
  const halves = halvesOf(pair);
  if (!shift || !halves) return undefined;
  if (mnemonic === "sla" && pair.shape === "hl") return [["add", pair, pair]];
  const [start, end] = shift[1] ? halves.toReversed() : halves;
  return [
    [mnemonic, start],
    [shift[0], end],
  ];
}

function wideLoad(target: Operand, source: Operand): Step[] | undefined {
  const [to, from] = [halvesOf(target), halvesOf(source)];
  if (to && from) {
    // No instruction names both an index half and H, L or the other index register.
    if ([target, source].every(({ shape }) => /hl|i[xy]/.test(shape)) && target.shape !== source.shape) {
      return [
        ["push", source],
        ["pop", target],
      ];
    }
    return to.map((half, at) => ["ld", half, from[at]]);
  }
  const halves = to ?? from;
  const memory = to ? source : target;
  if (!halves) return undefined;
  const move = (half: Operand, cell: Operand): Step => (to ? ["ld", half, cell] : ["ld", cell, half]);
  if (isIndexed(memory)) return [move(halves[1], memory), move(halves[0], offsetBy(memory, 1))];
  if (memory.shape !== "(hl)" || halves[0].shape === "h") return undefined;
  return [move(halves[1], memory), ["inc", pointerOf(memory)], move(halves[0], memory), ["dec", pointerOf(memory)]];
}

/** `ldi a,(hl)` loads and then steps the pointer. */
function steppingLoad(step: string, target: Operand, source: Operand): Step[] | undefined {
  const memory = [target, source].find(({ shape }) => /^\((?:bc|de|hl|i[xy]\+d)\)$/.test(shape));
  if (!memory) return undefined;
  const advance: Step = [step, pointerOf(memory)];
  const halves = halvesOf(memory === target ? source : target);
  if (!halves) return [["ld", target, source], advance];
  if (step === "dec" || halves[0].shape === memory.shape[1]) return undefined;
  return halves
    .toReversed()
    .flatMap((half): Step[] => [memory === target ? ["ld", memory, half] : ["ld", half, memory], advance]);
}
