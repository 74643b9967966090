import { didYouMean, listOf } from "../../support/suggest.ts";
import { formsOf } from "../instructions-index.ts";
import { type Operand, shapesOf } from "./operands.ts";

/** Matched against an instruction's shape, such as "ld b,(n)". The first match wins. */
const OPERAND_HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /^ld (?:[bcdehl]|i[xy][hl]),\((?:n|bc|de)\)$/,
    "only A can be loaded from there: go through A, or point HL at it and use `(hl)`",
  ],
  [
    /^ld \((?:n|bc|de)\),(?:[bcdehln]|i[xy][hl])$/,
    "only A can be stored there: go through A, or point HL at it and use `(hl)`",
  ],
  [/^ld \(.*\),\(/, "there is no copy from memory to memory: go through A, or use `ldi`"],
  [
    /^ld (?:[hl],i[xy][hl]|i[xy][hl],[hl]|ix[hl],iy[hl]|iy[hl],ix[hl])$/,
    "one prefix turns both H and L into halves of the same index register: go through A",
  ],
  [/^ld (?:i[xy][hl],\(|\(.*\),i[xy][hl]$)/, "half of an index register cannot go to or from memory: go through A"],
  [/^ld (?:hl|ix|iy),sp$/, "to read SP, load the pair with 0 and add SP to it"],
  [/^ld hl,\(hl\)$/, "write `ld a,(hl)`, `inc hl`, `ld h,(hl)`, `ld l,a`"],
  [/^ld (?:bc|de|hl),[abcdehl]$/, "a pair holds 16 bits: load its low register, and put 0 in the high one"],
  [/^ld n,/, "to store at an address, put it in parentheses"],
  [/^(?:sub|and|or|xor|cp) a,/, "leave out `a,`: it is implied, and sjasmplus would make two instructions of this"],
  [/^(?:add|adc|sbc|sub) (?:hl|ix|iy),(?:n|[abcdehl])$/, "put the value in BC or DE first"],
  [/^(?:add|adc|sbc) (?:[bcdehl]|bc|de),/, "the result must go in A, or in HL for 16 bits"],
  [/^(?:add|adc|sbc|sub|and|or|xor|cp|inc|dec) (?:a,)?\((?:n|bc|de)\)$/, "point HL at the byte and use `(hl)`"],
  [/^cp (?:bc|de|hl)/, "to compare words, write `or a`, `sbc hl,de`, `add hl,de`"],
  [/^jr (?:po|pe|p|m),/, "`jr` tests only nz, z, nc and c: use `jp`"],
  [/^(?:push|pop) /, "the stack takes whole pairs: af, bc, de, hl, ix or iy"],
  [/^(?:bit|set|res) (?![0-7],)/, "the bit is a constant from 0 to 7"],
  [/^rst /, "the address is one of 0, 8, 10h, 18h, 20h, 28h, 30h and 38h"],
];

/** Z80 instructions, each with the names that it has on other CPUs. */
const OTHER_CPUS: Readonly<Record<string, readonly string[]>> = {
  ld: ["mov", "mvi", "lxi", "lda", "sta"],
  jp: ["jmp"],
  "jp nz": ["jnz"],
  "jp z": ["jz"],
  call: ["jsr"],
  ret: ["rts"],
  cp: ["cmp"],
  halt: ["hlt"],
  "ex de,hl": ["xchg"],
};

export function operandHint(mnemonic: string, operands: readonly Operand[]): string {
  const shape = `${mnemonic} ${shapesOf(operands)}`;
  const hint = OPERAND_HINTS.find(([pattern]) => pattern.test(shape))?.[1];
  if (hint) return hint;
  if (mnemonic === "ld") return "`ld` takes a destination and a source of the same size: `ld a,b`, `ld hl,1234h`";
  const forms = formsOf(mnemonic).map((form) => `\`${form}\``);
  return `write ${listOf(forms, "or")}`;
}

export function unknownWordHint(word: string, known: Iterable<string>): string | undefined {
  const ours = Object.keys(OTHER_CPUS).find((name) => OTHER_CPUS[name].includes(word.toLowerCase()));
  return ours ? `in Z80 assembly this is \`${ours}\`` : didYouMean(word, known);
}
