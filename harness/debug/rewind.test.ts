import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Debugger } from "./debugger.ts";
import { debugging, GAMES, startGame } from "./testing/programs.ts";

const share = fc.double({ min: 0, max: 1, noNaN: true });
const move = (...names) => fc.tuple(fc.constantFrom(...names), share);
const moves = fc.array(
  fc.oneof(
    { arbitrary: move("run", "key", "key"), weight: 3 },
    { arbitrary: move("seek", "stepInto", "stepOver", "stepFrame", "stepBack", "stepBackFrame"), weight: 4 },
    move("reverseContinue", "runToBreakpoint", "lastWrite", "cancel", "edit", "emulatorStepBack"),
  ),
  { minLength: 12, maxLength: 30 },
);

function digest({ machine }) {
  const hash = createHash("sha1");
  const bytes = (_, value) => (ArrayBuffer.isView(value) ? hash.update(value) && value.length : value);
  return { state: JSON.stringify(machine.snapshot(), bytes), arrays: hash.digest("hex") };
}

describe.each(GAMES)("%s", (game) => {
  test.each([true, { megabytes: 1 }, { megabytes: 0.05 }])(
    "any mix of moves and keys comes to the state of a straight run, with history %j",
    async (history) => {
      const property = fc.asyncProperty(moves, async (chosen) => {
        const { emulator, keys } = await startGame(game, history);
        const debug = new Debugger(emulator);
        const { cyclesPerFrame } = emulator.machine.description;
        // The test keeps its own log, as a user would think of it: new input replaces what was to follow.
        let log = [];
        const give = (action) => {
          const given = emulator.timeline.past().length;
          expect(log.slice(0, given).every(({ cycle }) => cycle <= emulator.cycles)).toBe(true);
          expect(log.slice(given).every(({ cycle }) => cycle >= emulator.cycles)).toBe(true);
          log = [...log.slice(0, given), { cycle: emulator.cycles, action }];
          action(emulator);
        };
        const withBreakpoint = (go) => {
          const breakpoint = debug.addBreakpoint({ address: emulator.cpu.pc });
          go();
          debug.removeBreakpoint(breakpoint);
        };
        const special = {
          run: (x) => debug.continue({ cycles: Math.round(x * 30 * cyclesPerFrame) }),
          key: (x) => {
            const key = keys[Math.floor(x * 997) % keys.length];
            const down = !emulator.timeline.heldKeys().includes(key);
            give((each) => (down ? each.keyDown(key) : each.keyUp(key)));
          },
          edit: (x) =>
            give((each) => each.write(each.cpu.architecture.addressBits > 16 ? 0x10020000 : 0x7000, [x * 255])),
          seek: (x) => debug.seek(Math.floor(x * emulator.timeline.end)),
          stepOver: () => emulator.cpu.calls.depth > 0 && debug.stepOver("line"),
          reverseContinue: () => withBreakpoint(() => debug.reverseContinue()),
          runToBreakpoint: () => withBreakpoint(() => debug.continue({ frames: 10 })),
          lastWrite: () => debug.lastWrite({ register: "sp" }),
          emulatorStepBack: () => emulator.stepBack(),
          cancel: () => {
            const search = debug.sliced.lastWrite({ address: 0x7100 });
            for (let slice = 0; slice < 5; slice++) search.next();
            search.return();
          },
        };
        debug.continue({ frames: 35 });
        for (const [name, x] of chosen) special[name] ? special[name](x) : debug[name]();

        const { emulator: straight } = await startGame(game, false);
        const runTo = (cycle) => {
          while (straight.cycles < cycle) straight.machine.runUntil(cycle);
        };
        for (const { cycle, action } of log.slice(0, emulator.timeline.past().length)) {
          runTo(cycle);
          action(straight);
        }
        runTo(emulator.cycles);
        expect(digest(emulator)).toEqual(digest(straight));
        if (history.megabytes === 1) expect(emulator.timeline.bytes).toBeLessThanOrEqual(2 ** 20);
      });
      await fc.assert(property, { seed: 5, numRuns: 2 });
    },
  );
});

test("pages that checkpoints share are counted once", async () => {
  const source = `
        li $t0, 0x10010000
fill:   sw $t0, ($t0)
        addiu $t0, $t0, 4096
        blt $t0, 0x10110000, fill
spin:   addiu $t1, $t1, 1
        j spin`;
  const { emulator } = await debugging("mips", source);
  emulator.run({ frames: 200 });
  expect(emulator.timeline.bytes / 2 ** 20).toBeGreaterThan(1);
  expect(emulator.timeline.bytes / 2 ** 20).toBeLessThan(2);
});

test("an endless print loop stays within the budget", async () => {
  const source =
    '.data\ntext: .asciiz "0123456789012345678901234567890123456789"\n.text\nla $a0, text\nli $v0, 4\nloop: syscall\nj loop';
  const { emulator } = await debugging("mips", source, { history: { megabytes: 8 } });
  emulator.run({ cycles: 300_000 });
  expect(emulator.timeline.bytes).toBeLessThanOrEqual(8 * 2 ** 20);
  emulator.seek(5);
  expect(emulator.console).toHaveLength(40);
});
