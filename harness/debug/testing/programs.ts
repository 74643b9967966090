import { Emulator } from "../../emulator/emulator.ts";
import { Debugger, launch } from "../../index.ts";
import { loadSpec } from "../../spec/spec.ts";
import { hostWith } from "../../testing/specs.ts";

/**
 * One program for each CPU, alike line for line where it has a comment: three times it calls `bump`, which calls
 * `store`, which writes the count to `total`. Then it reads `total` back and stops.
 */
export const PROGRAMS = {
  dcpu16: {
    counter: "a",
    source: `
main:   SET A, 0            ; first
again:  JSR bump            ; call
        IFN A, 3            ; after
          SET PC, again
        SET B, [total]      ; load
end:    SET PC, end
bump:   ADD A, 1            ; add
        JSR store
        SET PC, POP         ; return
store:  SET [total], A      ; store
        SET PC, POP
total:  DAT 0`,
  },
  mips: {
    counter: "s0",
    source: `
.data
total:  .word 0
.text
main:   li $s0, 0           # first
again:  jal bump            # call
        bne $s0, 3, again   # after
        lw $t0, total       # load
end:    j end
bump:   addiu $s0, $s0, 1   # add
        move $s1, $ra
        jal store
        jr $s1              # return
store:  sw $s0, total       # store
        jr $ra`,
  },
  spectrum: {
    counter: "a",
    source: `
main:   xor a               ; first
again:  call bump           ; call
        cp 3                ; after
        jr nz,again
        ld hl,(total)       ; load
        halt
bump:   inc a               ; add
        call store
        ret                 ; return
store:  ld (total),a        ; store
        ret
total:  dw 0`,
  },
};

export async function debugging(machine, source = PROGRAMS[machine].source, more = {}) {
  const emulator = await launch({ machine, source, history: true, ...more });
  const lines = source.split("\n");
  const markOf = (address) => /[;#] (\w+)$/.exec(emulator.source.lineAt(address)?.text ?? "")?.[1];
  return {
    emulator,
    debug: new Debugger(emulator),
    /** Lines go by their comments. */
    line: (mark) => lines.findIndex((text) => new RegExp(`[;#] ${mark}$`).test(text)) + 1,
    markOf,
    here: () => markOf(emulator.cpu.pc),
  };
}

export const GAMES = ["dcpu-tetris", "mips-tetris", "snake"];

const specs = {};

export async function startGame(name, history) {
  specs[name] ??= loadSpec(`specs/${name}.yaml`, hostWith());
  const { job, controls } = specs[name];
  const keys = Object.entries(controls).flatMap(([control, { key }]) => (control === "pause" ? [] : key));
  return { emulator: await Emulator.start(job, history), keys };
}
