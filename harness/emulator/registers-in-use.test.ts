import { expect, it } from "vitest";
import { launch } from "../index.ts";
import { registersInUse } from "./registers-in-use.ts";

it.each([
  ["mips", '.data\n.asciiz "$s0"\n.text\naddi $9, $zero, 4 # not $t5\nmove $t0, $t1', ["$t0", "$t1"]],
  ["dcpu16", "SET x, [0x10 + I] ; not A", ["X", "I"]],
  ["spectrum", " org $8000\n ld a,$bc", ["A"]],
])(
  "finds the registers that a %s source names, and none in comments, strings or numbers",
  async (machine, source, labels) => {
    const emulator = await launch({ machine, source });
    expect(registersInUse(emulator).map(({ label }) => label)).toEqual(labels);
  },
);
