import { describe, expect, it } from "vitest";
import { fingerprint } from "../testing/contract.ts";
import { build } from "../testing/start.ts";
import { spectrum } from "./backend.ts";
import { blankImage } from "./formats/types.ts";
import { readTzx } from "./formats/tzx.ts";
import { Spectrum } from "./machine.ts";
import { runFrames } from "./testing/spectrum.ts";

const ROM_TIMING = { pilotPulse: 2168, pilotCount: 3223, sync: [667, 735], zeroPulse: 855, onePulse: 1710 };
const TURBO_TIMING = { pilotPulse: 2000, pilotCount: 100, sync: [400, 400], zeroPulse: 400, onePulse: 1000 };

function data(bytes, timing = ROM_TIMING) {
  return {
    kind: "data",
    bytes: Uint8Array.from(bytes),
    lastBits: 8,
    timing,
    standard: timing === ROM_TIMING,
    pauseMs: 0,
  };
}

function machineWith(source, tape, fastLoad = true) {
  const image = blankImage();
  image.ram.set(build(spectrum, source).exporters.bin(), 0x4000);
  image.registers.pc = 0x8000;
  return new Spectrum({ kempston: true, cassette: { tape, firstBlock: 0, fastLoad } }, image);
}

const loaded = (machine, count) => Array.from({ length: count }, (_, index) => machine.cpu.peek(0x9000 + index));

/** Dawdles for half a second before each of two blocks of two bytes. An edge counts B up once every 37 T. */
const CUSTOM_LOADER = `
        ld hl,9000h
        call block
        call block
        halt
block:  dec de
        ld a,d
        or e
        jr nz,block
pilot:  call edge
        ld a,b
        cp 40
        jr c,pilot
sync:   call edge
        ld a,b
        cp 20
        jr nc,sync
        call edge
        call byte
byte:   ld (hl),1
next:   call edge
        call edge
        ld a,17
        cp b
        rl (hl)
        jr nc,next
        inc hl
        ret
edge:   ld b,0
poll:   inc b
        in a,(0feh)
        xor c
        and 40h
        jr z,poll
        xor c
        ld c,a
        ret`;

describe("pulses", () => {
  const tape = [
    data([0xa5, 0x01], TURBO_TIMING),
    { kind: "pause", ms: 30 },
    { kind: "stop" },
    data([0xfe, 0x3d], TURBO_TIMING),
  ];

  it("reach a custom loader, and wait while it is busy", () => {
    const machine = machineWith(CUSTOM_LOADER, tape);
    runFrames(machine, 100);
    expect([machine.status, ...loaded(machine, 4)]).toEqual(["halted", 0xa5, 0x01, 0xfe, 0x3d]);
  });

  it("come the same from a .tzx that has the tone, the sync and the data as blocks of their own", () => {
    const word = (value) => [value & 0xff, value >> 8];
    const lead = [0x12, ...word(2000), ...word(100), 0x13, 2, ...word(400), ...word(400)];
    const pure = (...bytes) => [...lead, 0x14, ...word(400), ...word(1000), 8, ...word(30), 2, 0, 0, ...bytes];
    const file = [...Buffer.from("ZXTape!\x1a"), 1, 20, ...pure(0xa5, 0x01), 0x20, 0, 0, ...pure(0xfe, 0x3d)];
    const machine = machineWith(CUSTOM_LOADER, readTzx(Uint8Array.from(file)).tape);
    runFrames(machine, 100);
    expect([machine.status, ...loaded(machine, 4)]).toEqual(["halted", 0xa5, 0x01, 0xfe, 0x3d]);
  });

  it("go on alike from a snapshot", () => {
    const [first, second] = [machineWith(CUSTOM_LOADER, tape), machineWith(CUSTOM_LOADER, tape)];
    runFrames(first, 26);
    expect(first.devices().at(-1).values).toEqual({ position: "block 1 of 4", motor: "on" });
    second.restore(first.snapshot());
    for (const machine of [first, second]) runFrames(machine, 60);
    expect(fingerprint(second.snapshot())).toBe(fingerprint(first.snapshot()));
  });

  it("are not started by a program that waits for a key", () => {
    const machine = machineWith("wait: xor a\n in a,(0feh)\n cpl\n and 1fh\n jr z,wait", tape);
    runFrames(machine, 20);
    expect(machine.devices().at(-1).values).toEqual({ position: "block 1 of 4", motor: "off" });
  });
});

describe.each([true, false])("LD-BYTES, with fastLoad %s,", (fastLoad) => {
  it.each([
    ["loads a block", [0xff, 1, 2, 0xfc], "scf", 1, [1, 2]],
    ["reports a bad checksum", [0xff, 1, 2, 0], "scf", 0, [1, 2]],
    ["passes over another flag", [0x00, 1, 2, 3], "scf", 0, [0, 0]],
    ["verifies", [0xff, 0, 0, 0xff], "or a", 1, [0, 0]],
    ["finds a difference", [0xff, 1, 2, 0xfc], "or a", 0, [0, 0]],
  ])("%s", (_, bytes, mode, carry, memory) => {
    const source = ` ld ix,9000h\n ld de,2\n ld a,0ffh\n ${mode}\n call 556h\n di\n halt`;
    const machine = machineWith(source, [data(bytes)], fastLoad);
    runFrames(machine, fastLoad ? 1 : 150);
    expect([machine.status, machine.cpu.register("f") & 1, loaded(machine, 2)]).toEqual(["halted", carry, memory]);
  });
});
