import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeContract, fingerprint } from "../testing/contract.ts";
import { start } from "../testing/start.ts";
import { z80Architecture } from "../z80/architecture.ts";
import { spectrum } from "./backend.ts";
import { boot, FRAME, runFrames } from "./testing/spectrum.ts";

/** Shows the keys in stripes and colours, with an interrupt handler and a contended stack. */
const BUSY = `
        ld sp,7000h
        ld hl,tick
        ld (90ffh),hl
        ld a,90h
        ld i,a
        im 2
        ei
frame:  ld hl,5800h
cell:   xor a
        in a,(0feh)
        add a,e
        add a,l
        out (0feh),a
        ld (hl),a
        inc l
        jr nz,cell
        bit 0,e
        jr z,frame
        halt
        jr frame
tick:   inc e
        ei
        reti`;

describeContract("the Spectrum", {
  create: () => start(spectrum, BUSY),
  keys: ["a", "6", "space"],
  frames: 30,
  runs: 4,
});

describe("halting", () => {
  it("counts the halt once, then only passes time", async () => {
    const machine = await boot("nop : halt");
    machine.runUntil(FRAME);
    expect([machine.status, machine.cycles, machine.instructions]).toEqual(["halted", 8, 2]);
    machine.runUntil(1e12);
    expect([machine.status, machine.cycles, machine.instructions]).toEqual(["halted", 1e12, 2]);
  });

  it("waits when interrupts are on", async () => {
    const machine = await boot("ld b,4 : djnz $ : ei : halt");
    machine.runUntil(FRAME - 100);
    expect([machine.status, machine.cpu.explain()]).toEqual(["running", "waiting for an interrupt"]);
  });

  it("stops inside an endless chain of prefixes, and takes no interrupt there", async () => {
    const rom = new Uint8Array(0x4000).fill(0xdd);
    const machine = await start(spectrum, new Uint8Array(0xc000).fill(0xfd), {
      name: "chain.bin",
      options: { origin: 0x4000, rom: "dd.rom" },
      files: { "dd.rom": rom },
    });
    machine.runUntil(100);
    machine.cpu.setRegister("iff1", 1);
    runFrames(machine, 10);
    expect([machine.cycles < 10 * FRAME + 120, machine.cpu.register("iff1")]).toEqual([true, 1]);
  });
});

describe("interrupt modes", () => {
  it.each([
    [0, 13, 0x38],
    [1, 13, 0x38],
    [2, 19, 0x1234],
  ])("mode %i takes %i T", async (mode, cycles, target) => {
    const machine = await boot("nop : org 90ffh : dw 1234h");
    const z = machine.cpu;
    for (const [name, value] of Object.entries({ im: mode, i: 0x90, iff1: 1, iff2: 1 })) z.setRegister(name, value);
    machine.runUntil(1);
    expect([machine.cycles, z.pc, z.register("r"), z.register("iff2")]).toEqual([cycles, target, 1, 0]);
    expect(z.calls.frames()).toEqual([{ site: 0x8000, target, returnTo: 0x8000 }]);
  });
});

describe("ports", () => {
  async function read(port, keys, options = {}) {
    const machine = await boot(`ld bc,${port} : in a,(c) : halt`, options);
    for (const key of keys) machine.setKey(key, true);
    machine.runUntil(FRAME);
    return machine.cpu.register("a");
  }

  it.each([
    [0xfefe, ["caps"], 0xbe],
    [0xfefe, ["v", "a"], 0xaf],
    [0xeffe, ["6", "0"], 0xae],
    [0x00fe, ["q", "k"], 0xba],
    [0xfffe, ["q"], 0xbf],
    [0x7efe, ["X"], 0xba],
    [0x5ffe, ['"'], 0xbc],
    [0xfefe, ["caps", '"'], 0xbf],
    [0xeffe, ["backspace"], 0xbe],
    [0x001f, [], 0x00],
    [0x001f, ["up", "fire", "right"], 0x19],
  ])("port %i with %j reads %i", async (port, keys, value) => {
    expect(await read(port, keys)).toBe(value);
  });

  it("lets the joystick's port float when none is fitted", async () => {
    expect(await read(0x1f, ["up"], { kempston: false })).toBe(0xff);
  });

  it("keeps a shift down while any chord holds it", async () => {
    const machine = await boot("ld a,0feh : in a,(0feh) : halt");
    for (const [key, down] of [
      ["A", true],
      ["B", true],
      ["A", false],
    ])
      machine.setKey(key, down);
    machine.runUntil(FRAME);
    expect(machine.cpu.register("a")).toBe(0xbe);
  });

  it("aliases only real keys", async () => {
    const { keys, keyAliases } = (await boot("halt")).description;
    expect(keys).toEqual(expect.arrayContaining(Object.values(keyAliases)));
  });

  it("reports each move of the speaker, one T into the I/O cycle", async () => {
    const machine = await boot("ld a,10h : out (0feh),a : out (0feh),a : xor a : out (0feh),a : halt");
    const events = [];
    machine.listener = (event) => events.push(event);
    machine.runUntil(FRAME);
    expect(events).toEqual([
      { kind: "speaker", cycle: 15, level: 1 },
      { kind: "speaker", cycle: 41, level: 0 },
    ]);
  });
});

describe("the debugger's view", () => {
  it("reads back every register", async () => {
    const { cpu } = await boot("halt");
    for (const { name, bits } of z80Architecture.registers) {
      const value = name === "im" ? 2 : 0xa5c3 & (2 ** bits - 1);
      cpu.setRegister(name, value);
      expect(cpu.register(name), name).toBe(value);
    }
    cpu.setRegister("ix", 0x1234);
    cpu.setRegister("ixh", 0x56);
    expect(cpu.register("ix")).toBe(0x5634);
  });

  it("tells a probe of data accesses, and not of fetches", async () => {
    const machine = await boot("ld hl,(9000h) : push hl : inc (ix+5) : halt");
    const seen = [];
    const note = (kind) => (address) => void seen.push(`${kind} ${address.toString(16)}`);
    machine.cpu.attach({ execute: note("x"), read: note("r"), write: note("w") });
    machine.runUntil(FRAME);
    expect(seen.join()).toBe("x 8000,r 9000,r 9001,x 8003,w ffff,w fffe,x 8004,r 5,w 5,x 8007");
  });

  it("calls a procedure on a halted machine, and follows the calls", async () => {
    const machine = await boot("halt : call $+4 : ret : ld a,7 : ret");
    const { cpu } = machine;
    machine.runUntil(FRAME);
    cpu.call(0x8001, 0x7000);
    machine.runUntil(machine.cycles + 1);
    expect(cpu.calls.frames().map(({ returnTo }) => returnTo)).toEqual([0x8004, 0x7000]);
    cpu.attach({ execute: (address) => address === 0x7000, read() {}, write() {} });
    machine.runUntil(FRAME);
    expect([cpu.pc, cpu.register("a"), cpu.register("sp"), cpu.calls.depth]).toEqual([0x7000, 7, 0, 0]);
  });

  it("cannot write to the ROM, and nor can the program", async () => {
    const machine = await boot("ld hl,0 : ld b,(hl) : inc (hl) : ld c,(hl) : halt");
    machine.runUntil(FRAME);
    expect([machine.cpu.poke(0, 1), machine.cpu.register("c")]).toEqual([false, machine.cpu.register("b")]);
  });
});

describe("random machine code", () => {
  it("runs alike with and without a probe", async () => {
    const code = fc
      .uint8Array({ minLength: 2000, maxLength: 4000 })
      .map((bytes) => bytes.map((b) => (b === 0x76 ? 0xfb : b)));
    const property = fc.asyncProperty(code, fc.constantFrom(0x4000, 0x7c00, 0xf000), async (bytes, origin) => {
      const states = [];
      for (const probe of [undefined, { execute: () => false, read() {}, write() {} }]) {
        const machine = await start(spectrum, bytes, { name: "random.bin", options: { origin } });
        machine.cpu.attach(probe);
        runFrames(machine, 3);
        machine.display.update();
        states.push(fingerprint([machine.snapshot(), machine.display.pixels]));
        for (const [name, value] of Object.entries(machine.snapshot().cpu)) {
          if (name !== "t") expect(value & (name.length === 1 ? 0xff : 0xffff), name).toBe(value);
        }
      }
      expect(states[1]).toBe(states[0]);
    });
    await fc.assert(property, { seed: 48, numRuns: 30 });
  });
});
