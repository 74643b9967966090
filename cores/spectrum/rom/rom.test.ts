import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assembleText } from "../../z80/assembler/testing/assemble.ts";
import { readTap } from "../formats/tap.ts";
import { blankImage } from "../formats/types.ts";
import { Spectrum } from "../machine.ts";
import { calledFromBasic, placeBlocks } from "../startup.ts";
import { FRAME_T_STATES } from "../timing.ts";
import { ownRom } from "./rom.ts";

const OPENSE = "/usr/share/spectrum-roms/opense.rom";

function run(source, { rom, bare = false, frames = 20, keys = [], cassette } = {}) {
  const { segments, diagnostics } = assembleText(source);
  expect(diagnostics).toEqual([]);
  const image = bare ? blankImage() : calledFromBasic(rom, 0x8000, 0x7fff);
  image.registers.pc = 0x8000;
  placeBlocks(image, [{ address: 0x8000, bytes: segments[0].data }]);
  const machine = new Spectrum({ rom, kempston: false, cassette }, image);
  for (const key of keys) machine.setKey(key, true);
  while (machine.cycles < frames * FRAME_T_STATES) machine.runUntil(frames * FRAME_T_STATES);
  return machine;
}

const memory = ({ cpu }, from, count) => Array.from({ length: count }, (_, at) => cpu.peek(from + at));
const printing = (items) => ` ld a,2\n call $1601\n ld de,t\n ld bc,z9-t\n call $203c\n di\n halt\nt db ${items}\nz9`;

function row(machine, number) {
  const font = Buffer.from(ownRom().subarray(0x3d00)).toString("hex").match(/.{16}/g);
  const top = 0x4000 + ((number & 24) << 8) + ((number & 7) << 5);
  const cell = (column) => Buffer.from(Array.from({ length: 8 }, (_, y) => machine.cpu.peek(top + column + y * 256)));
  return Array.from({ length: 32 }, (_, x) => String.fromCharCode(32 + font.indexOf(cell(x).toString("hex"))))
    .join("")
    .trimEnd();
}

test("prints for a bare program, and scrolls", () => {
  const machine = run(printing('"one",13,22,23,30,"wrap"'), { bare: true });
  expect([row(machine, 0), row(machine, 22).trim(), row(machine, 23)]).toEqual(["", "wr", "ap"]);
  expect(machine.cpu.peek(0x5ae0)).toBe(0x38);
});

test("prints numbers, and leaves the picture when the program returns", () => {
  const machine = run(" ld bc,907\n call $1a1b\n ld a,6\n rst 16\n ld bc,65535\n call $2d2b\n jp $2de3");
  expect(row(machine, 0)).toBe("907             65535");
  expect(machine.cpu.peek(0x5c78)).toBeGreaterThan(15);
});

test.each([
  [" call $1234", "1234"],
  [" rst $28", "0028"],
  [" rst $30", "0030"],
  [" call $3a00", "3A00"],
])("reports %j", (source, address) => {
  const machine = run(source);
  expect([row(machine, 22), row(machine, 23)]).toEqual([
    ` No ROM routine at $${address}.`,
    " Set the rom option for BASIC.",
  ]);
});

const faultOf = ({ fault }) => fault;

test.each([
  [
    " nop\n call $24ba",
    { kind: "missing-rom-routine", message: expect.stringMatching(/0x24ba.*DRAW-LINE/i), address: 0x8001 },
  ],
  [" nop\n rst $28", { message: expect.stringMatching(/0x0028.*calculator/), address: 0x8001 }],
  [" nop\n rst $30", { message: expect.stringContaining("0x0030"), address: 0x8001 }],
  [" nop\n rst 8\n db 10", { kind: "basic-error", message: expect.stringMatching(/report B$/), address: 0x8001 }],
])("names the fault of %j", (source, fault) => expect(faultOf(run(source))).toMatchObject(fault));

test("a reset stops with a word, and the end of a program waits", () => {
  const reset = run(" jp 0");
  expect([reset.status, faultOf(reset), row(reset, 22)]).toEqual([
    "halted",
    undefined,
    " The program reset the computer.",
  ]);
  expect(run(" jp $1303").status).toBe("running");
});

test("copies a block", () => {
  const machine = run(" ld hl,$8000\n ld de,$9000\n ld bc,3\n call $33c3\n di\n halt");
  expect(memory(machine, 0x9000, 4)).toEqual([0x21, 0, 0x80, 0]);
});

test("prints nothing while a loader has diverted it, until the screen is cleared", () => {
  const hide = " ld a,111\n ld (23739),a\n";
  expect(row(run(hide + printing('"hi"')), 0)).toBe("");
  expect(row(run(`${hide} call $daf\n${printing('"hi"')}`), 0)).toBe("hi");
});

test("has an interrupt table of 0xff bytes", () => {
  const handler = " ld a,$18\n ld ($ffff),a\n ld a,$c3\n ld ($fff4),a\n ld hl,h1\n ld ($fff5),hl";
  const machine = run(`${handler}\n ld a,$39\n ld i,a\n im 2\n ld e,0\n jr $\nh1 inc e\n ei\n ret`, { frames: 10 });
  expect(machine.cpu.register("e")).toBeGreaterThanOrEqual(9);
});

test("beeps with a period of 8 * HL + 236 T-states", () => {
  for (const pitch of [0, 5, 1642]) {
    const cycles = (count) => {
      const machine = run(` di\n ld hl,${pitch}\n ld de,${count}\n call $3b5\n nop`, { frames: 0 });
      machine.cpu.attach({ execute: (address) => address === 0x800a, read() {}, write() {} });
      machine.runUntil(1e6);
      return machine.cycles;
    };
    // The ULA holds up a write to its port by at most 6 T-states, and only while it draws.
    expect(Math.abs(cycles(1) - cycles(0) - (8 * pitch + 236))).toBeLessThanOrEqual(pitch > 100 ? 40 : 0);
  }
});

test.each([
  [0xff, 0xd8, 1],
  [0xff, 0, 0],
  [0x80, 0xa7, 0],
])("loads real pulses: flag %i, checksum %i", (flag, checksum, good) => {
  const tape = readTap(Uint8Array.of(5, 0, flag, 0x81, 0xf3, 0x55, checksum));
  const source = " ld ix,$9000\n ld de,3\n ld a,255\n scf\n call $556\n di\n halt";
  const machine = run(source, { frames: 130, cassette: { tape, firstBlock: 0, fastLoad: false } });
  expect([machine.status, machine.cpu.register("f") & 1]).toEqual(["halted", good]);
  if (good) expect(memory(machine, 0x9000, 3)).toEqual([0x81, 0xf3, 0x55]);
});

describe.skipIf(!existsSync(OPENSE) && !process.env.CI)("agrees with OpenSE BASIC", () => {
  const both = (source, look, keys) => {
    const [ours, theirs] = [undefined, readFileSync(OPENSE)].map((rom) => look(run(source, { rom, keys })));
    expect(ours).toEqual(theirs);
  };
  const screen = (machine) => memory(machine, 0x4000, 6912);
  const SAME_FONT = " ld hl,$8000-256\n ld (23606),hl\n ld (23675),hl\n ld a,$31\n ld (23693),a\n call $daf\n";

  test.each([
    '22,3,30,"!\\"#!",13,"!",6,"#",23,5,0,"!",8,8,"#"',
    '16,2,17,5,"!",18,1,19,1,"#",20,1,"!",20,0,21,1,8,"#",16,8,17,8,22,0,0,"#"',
    '17,1,16,9,"!",17,6,16,9,"!",129,134,139,143,144',
  ])("on printing %s", (items) => both(SAME_FONT + printing(items), screen));

  const registers = (names) => (machine) => names.split(" ").map((name) => machine.cpu.register(name));
  test.each([
    ["ld a,13 : ld e,7 : call $e9e", "hl de a"],
    ["ld b,3 : call $e9b", "hl d a"],
    ["ld a,191 : ld bc,$0a6b : call $22ac", "hl a b"],
    ["ld ix,$9000 : ld de,2 : ld a,255 : call $4c2", "ix de"],
    ["di : ld bc,$b020 : call $5e7 : sbc a,a : ld e,a : call $5e3 : sbc a,a", "bc e a"],
  ])("on %s", (code, names) => {
    const [ours, theirs] = [undefined, readFileSync(OPENSE)].map((rom) =>
      run(` ${code} : di : halt`, { rom, frames: 130 }),
    );
    expect([ours.status, registers(names)(ours)]).toEqual([theirs.status, registers(names)(theirs)]);
  });

  test("on counting the time between two edges", () => {
    const tape = readTap(Uint8Array.of(3, 0, 255, 1, 254));
    const source = " di\n ld e,40\n ld c,0\nagain ld b,0\n call $5e3\n dec e\n jr nz,again\n halt";
    const [ours, theirs] = [undefined, readFileSync(OPENSE)].map((rom) =>
      run(source, { rom, cassette: { tape, firstBlock: 0, fastLoad: false } }).cpu.register("b"),
    );
    expect(theirs).toBeGreaterThan(50);
    expect(Math.abs(ours - theirs)).toBeLessThanOrEqual(2);
  });

  test("on a channel of the program's own", () => {
    const source = `
      ld hl,($5c53) : dec hl : push hl : ld bc,5 : call $1655
      ld ($9000),hl : ld ($9002),de : ld ($9004),bc
      pop hl : push hl : ld (hl),low keep : inc hl : ld (hl),high keep
      pop hl : ld de,($5c4f) : or a : sbc hl,de : inc hl : ld ($5c1e),hl
      ld a,4 : call $1601 : ld a,'x' : rst 16 : di : halt
keep: ld ($9006),a : ret`;
    both(source, (machine) => [memory(machine, 0x9000, 7), memory(machine, 0x5c4f, 6)]);
  });

  test("on plotting and the border", () => {
    const plots =
      " ld bc,$0000\n call $22e5\n ld bc,$afff\n call $22e5\n ld bc,$5a33\n call $22e5\n ld a,1\n call $229b";
    const look = (machine) => [
      screen(machine),
      machine.cpu.peek(23624),
      machine.cpu.register("hl"),
      machine.cpu.register("a"),
    ];
    both(`${SAME_FONT}${plots}\n ld bc,$4d6b\n call $22aa\n di\n halt`, look);
  });

  test.each([[[]], [["q"]], [["0"]], [["caps", "m"]], [["symbol", "p"]], [["caps", "5"]], [["enter"]]])(
    "on the keys %j",
    (keys) => {
      const look = ({ cpu }) => [cpu.register("de"), cpu.register("f") & 0x40, cpu.peek(23560)];
      both(" xor a\n ld (23560),a\n .8 halt\n call $28e\n di\n halt", look, keys);
    },
  );
});
