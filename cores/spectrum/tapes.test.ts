import { describe, expect, it } from "vitest";
import { fingerprint } from "../testing/contract.ts";
import { build, start } from "../testing/start.ts";
import { spectrum } from "./backend.ts";
import { boot, FRAME, openseFiles, runFrames } from "./testing/spectrum.ts";
import { basicFile, block, codeFile, tap } from "./testing/tapes.ts";

const code = (statements, origin = 0x8000) =>
  codeFile(origin, build(spectrum, ` ${statements.replaceAll(" : ", "\n ")}`, { options: { origin } }).exporters.bin());
const STOP = code("di : halt");
const IDLE = code("jr $");
const needsOpense = !openseFiles && !process.env.CI;

async function run(tape, frames, setup = {}) {
  const machine = await start(spectrum, tape, { name: "a.tap", ...setup });
  runFrames(machine, frames);
  return machine;
}

describe("the tape starts", () => {
  const edges = (low, high) =>
    tap(
      code(
        `ld h,40h : ld e,200 : down: in a,(0feh) : ${low},down : up: in a,(0feh) : ${high},up : dec e : jr nz,down : di : halt`,
      ),
      block(0xff, [0]),
    );

  it.each([
    ["a register", "and h : jr z", "and h : jr nz"],
    ["a constant", "and 40h : jr z", "bit 6,a : jr nz"],
    ["the sign", "add a,a : jp p", "add a,a : jp m"],
    ["the carry", "rla : rla : jr nc", "rla : rla : jr c"],
  ])("for a loader that picks out EAR with %s", async (_, low, high) => {
    expect((await run(edges(low, high), 20)).status).toBe("halted");
  });

  it("and goes on for a loop that shows nothing, but stops for one that reads the keys", async () => {
    const movesAfter = async (loop) => {
      const begin = "ld b,20 : begin: in a,(0feh) : djnz begin";
      const machine = await run(tap(code(`${begin} : again: in a,(0feh) : ${loop} : jr again`), block(0xff, [0])), 10);
      return machine.tape.moving;
    };
    expect([await movesAfter("ld (9000h),a"), await movesAfter("cpl : and 1fh")]).toEqual([true, false]);
  });
});

describe("the player", () => {
  const LOADS = code("again: ld ix,9000h : ld de,1 : ld a,0ffh : scf : call 556h : jr again");
  const LEVELS = [block(0xff, [1]), block(0xff, [2])];

  it("lists the blocks, and stands after those that were loaded", async () => {
    const { tape } = await run(tap(IDLE, ...LEVELS), 0);
    const rows = tape.blocks.map(({ name, detail }) => `${name} (${detail})`);
    expect(rows).toEqual([
      "Bytes: code (header, for address 32768)",
      "Data (2 bytes)",
      "Data (1 byte)",
      "Data (1 byte)",
    ]);
    expect(tape.position).toBe(2);
  });

  it("holds the tape while it is stopped, and gives a block again after a rewind", async () => {
    const machine = await run(tap(LOADS, ...LEVELS), 0);
    machine.tape.control({ action: "stop" });
    runFrames(machine, 5);
    expect([machine.cpu.peek(0x9000), machine.blankScreenClues()]).toEqual([0, [expect.stringMatching(/stopped/)]]);
    machine.tape.control({ action: "auto" });
    runFrames(machine, 200);
    expect([machine.cpu.peek(0x9000), machine.blankScreenClues()]).toEqual([2, [expect.stringMatching(/its end/)]]);
    machine.cpu.poke(0x9000, 0);
    machine.tape.control({ action: "rewind", block: 3 });
    runFrames(machine, 150);
    expect(machine.cpu.peek(0x9000)).toBe(2);
  });

  it("plays to nobody, with the same sound and state however the run is cut", async () => {
    const play = async (slice) => {
      const machine = await run(tap(IDLE, ...LEVELS), 0);
      const edges = [];
      machine.listener = (event) => edges.push(event.cycle);
      machine.tape.control({ action: "play" });
      for (let at = 0; at < 4 * FRAME; at += slice) machine.runUntil(at + slice);
      return { edges, state: fingerprint(machine.snapshot()) };
    };
    const whole = await play(4 * FRAME);
    expect(whole.edges).toEqual(Array.from({ length: 128 }, (_, index) => 2168 * (index + 1)));
    expect(await play(FRAME / 64)).toEqual(whole);
  });

  it("stops at a stop block, and follows a jump back for ever", async () => {
    const standard = (bytes) => [0x10, 0xe8, 3, ...bytes];
    const blocks = [standard(IDLE.slice(0, 21)), standard(IDLE.slice(21)), [0x20, 0, 0], standard(LEVELS[0])];
    const machine = await run(tap([...Buffer.from("ZXTape!\x1a"), 1, 20], ...blocks, [0x23, 0xfe, 0xff]), 0);
    for (let turn = 0; turn < 3; turn++) {
      machine.tape.control({ action: "play" });
      runFrames(machine, 160);
      expect([machine.tape.position, machine.tape.moving]).toEqual([3, false]);
    }
  });
});

describe("a BASIC loader", () => {
  const LOADERS = [
    ["writes numbers as text", ['BORDER NOT PI: CLEAR VAL "32767": POKE VAL "40000",CODE "o"'], { 40000: 111 }],
    ["keeps numbers in variables", ["LET a=40000: LET by=2*3+1: POKE a+SGN PI,by"], { 40001: 7 }],
    [
      "pokes in a loop",
      ["FOR i=0 TO 4 STEP 2: READ v: POKE 40000+i,v: PLOT i,i: DRAW 1,1: NEXT i", "DATA 5,6", "DATA 3+4"],
      { 40000: 5, 40002: 6, 40004: 7 },
    ],
    [
      "jumps and decides",
      ["IF 1>2 THEN POKE 40000,1: POKE 40001,1", "GO TO 40", "POKE 40002,1"],
      { 40001: 0, 40002: 0 },
    ],
    // Line 10 takes 4 bytes, 1 for POKE, 11 for each number, 1 for the comma, 1 for PEEK and 1 for its end.
    ["peeks at NXTLIN", ["POKE 40000,PEEK 23637"], { 40000: (23755 + 30) % 256 }],
    ["pokes a graphic", ['POKE USR "b"+1,9'], { 65377: 9 }],
  ];
  const tapeWith = (lines) => tap(basicFile(...lines, 'LOAD ""CODE : RANDOMIZE USR 32768'), STOP);
  const check = async (lines, memory, setup) => {
    const machine = await run(tapeWith(lines), 60, setup);
    const found = Object.fromEntries(
      Object.keys(memory).map((address) => [address, machine.cpu.peek(Number(address))]),
    );
    expect([machine.status, found]).toEqual(["halted", memory]);
  };

  it.each(LOADERS)("that %s runs without BASIC", (_, lines, memory) => check(lines, memory));

  it.skipIf(needsOpense).each(LOADERS)("that %s does the same on OpenSE", (_, lines, memory) =>
    check(lines, memory, { options: { rom: "opense", model: 48 }, files: openseFiles }),
  );

  it("that pages between its loads picks a 128K", async () => {
    const loader = basicFile(
      "CLEAR 32767",
      'FOR b=3 TO 4: OUT 32765,16+b: LOAD ""CODE : NEXT b',
      'LOAD ""CODE : PRINT USR 32768',
    );
    const { cpu } = await run(tap(loader, codeFile(0xc000, [33]), codeFile(0xbfff, [1, 44]), STOP), 1);
    expect([cpu.peek(0xc000, 3), cpu.peek(0xbfff), cpu.peek(0xc000), cpu.bankAt(0xc000)]).toEqual([33, 1, 44, 4]);
  });

  it.skipIf(needsOpense).each([
    ["is a program", ["LET a=2*INT (RND): POKE 40000,7+a".replace("RND", "\xa5")], [], /needs BASIC/],
    ["goes on after its code", ['LOAD ""CODE : RANDOMIZE USR 32768: POKE 40000,7'], code("ret"), /continues in BASIC/],
  ])("that %s gets OpenSE, where that is at hand", async (_, lines, rest, reason) => {
    const tape = tap(basicFile(...lines), rest);
    const { picked, notes } = build(spectrum, tape, { name: "a.tap", files: openseFiles });
    expect([picked.rom, notes[0]]).toEqual(["opense", expect.stringMatching(reason)]);
    expect((await run(tape, 60, { files: openseFiles })).cpu.peek(40000)).toBe(7);
  });
});

it("finds that a tape pages after it has waited for a key", () => {
  const waits = code("wait: ld a,0bfh : in a,(0feh) : rra : jr c,wait : ld a,11h : out (0fdh),a : jr $");
  expect(build(spectrum, tap(waits), { name: "a.tap" }).picked.model).toBe("128");
});

describe.skipIf(needsOpense)("with OpenSE at hand,", () => {
  const pickedFor = (statements) =>
    build(spectrum, tap(code(statements)), { name: "a.tap", files: openseFiles }).picked;

  it("a tape that uses the calculator gets it, but not one that it would only reset", () => {
    expect([pickedFor("rst 28h : db 0a1h,2,38h : di : halt").rom, pickedFor("jp 0").rom]).toEqual([
      "opense",
      undefined,
    ]);
  });

  it("it loads the banks of a tape that we wrote", async () => {
    const source =
      " device zxspectrum128\n org 0c000h,3\n db 33\n org 0c000h,4\n db 44\n org 8000h\ngo: di\n halt\n end go";
    const tape = build(spectrum, source).exporters.tap();
    const { cpu, status } = await run(tape, 60, { options: { rom: "opense" }, files: openseFiles });
    expect([status, cpu.peek(0xc000, 3), cpu.peek(0xc000)]).toEqual(["halted", 33, 44]);
  });
});

describe("an issue 2 board", () => {
  const READS = "ld a,8 : out (0feh),a : ld a,0ffh : in a,(0feh) : and 40h : halt";
  const earOf = (machine) => {
    runFrames(machine, 1);
    return machine.cpu.register("a");
  };

  it("hears MIC on EAR, as issue 3 does not", async () => {
    expect([earOf(await boot(READS, { issue: 2 })), earOf(await boot(READS))]).toEqual([64, 0]);
  });

  it.each(["z80", "szx"])("is told from a .%s", async (format) => {
    const file = (await boot(READS, { issue: 2 })).exporters[format]();
    expect(earOf(await start(spectrum, file, { name: `a.${format}` }))).toBe(64);
  });
});

it("tells why pixels with no attributes cannot be seen", async () => {
  const machine = await boot("ld a,255 : ld (4000h),a : halt");
  expect(machine.blankScreenClues()).toEqual([]);
  runFrames(machine, 1);
  expect(machine.blankScreenClues()).toEqual([expect.stringMatching(/ink is the colour of its paper/)]);
});
