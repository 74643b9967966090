import { describe, expect, it } from "vitest";
import { describeContract } from "../../testing/contract.ts";
import { start } from "../../testing/start.ts";
import { dcpu16 } from "../backend.ts";
import { memory, registers, tap } from "../testing/run.ts";

/** Sector 1 starts with 0x1234, high byte first. */
const IMAGE = Uint8Array.from({ length: 1027 }, (_, at) => ({ 1024: 0x12, 1025: 0x34, 1026: 0x56 })[at] ?? 0);

/** A machine with the device at index 0, and a way to send it a command from outside the program. */
async function machineWith(device, options = {}, image = IMAGE) {
  const disk = /m35fd|hmd/.test(device) ? { disk: "a.img" } : {};
  const machine = await start(dcpu16, ":send HWI 0\n:idle ADD Z, 0\nSET PC, idle\n:handler ADD J, 1\nRFI 0", {
    options: { deviceOrder: `${device},display`, ...disk, ...options },
    files: { "a.img": image },
  });
  machine.cpu.setRegister("ia", 4);
  const send = (values) => {
    for (const [name, value] of Object.entries({ ...values, pc: 0 })) machine.cpu.setRegister(name, value);
    machine.runUntil(machine.cycles + 1);
    return machine;
  };
  const wait = (cycles) => machine.runUntil(machine.cycles + cycles);
  return { machine, send, wait };
}

describe("the M35FD", () => {
  it("copies a sector only when its time is up: 240 cycles a track and 1,668 a sector", async () => {
    const { machine, send, wait } = await machineWith("m35fd");
    expect(registers(send({ a: 2, x: 1, y: 0x1000 }), "b")).toEqual([1]);
    wait(1660);
    expect(memory(machine, 0x1000, 2)).toEqual([0, 0]);
    wait(10);
    expect(memory(machine, 0x1000, 2)).toEqual([0x1234, 0x5600]);
    send({ a: 3, x: 180, y: 0x1000 });
    wait(2400 + 1655);
    expect(registers(send({ a: 0 }), "b")).toEqual([3]);
    wait(20);
    expect(registers(send({ a: 0 }), "b c")).toEqual([1, 0]);
    expect([...machine.exporters.img().subarray(180 * 1024, 180 * 1024 + 2)]).toEqual([0x12, 0x34]);
  });

  it("reports each error once", async () => {
    const { machine, send } = await machineWith("m35fd", { diskLocked: true });
    const errorOf = (command) => registers(send(command) && send({ a: 0 }), "b c");
    expect(errorOf({ a: 3, x: 0 })).toEqual([2, 3]);
    expect(errorOf({ a: 2, x: 1440 })).toEqual([2, 5]);
    expect(errorOf({ a: 2, x: 0, y: 0x1000 })).toEqual([3, 0]);
    expect(errorOf({ a: 2, x: 0 })).toEqual([3, 1]);
    tap(machine, "eject-disk");
    expect(registers(send({ a: 0 }), "b c")).toEqual([0, 4]);
    expect(errorOf({ a: 2 })).toEqual([0, 2]);
  });

  it("interrupts at each change of state", async () => {
    const { machine, send, wait } = await machineWith("m35fd");
    send({ a: 1, x: 7 });
    send({ a: 2, x: 0, y: 0x1000 });
    wait(2000);
    tap(machine, "eject-disk", "insert-disk");
    wait(100);
    expect(registers(machine, "j")).toEqual([4]);
  });

  it("boots a loader that waits at the address that it reads to", async () => {
    const source = "SET PC, go\nORG 0x300\n:go SET A, 2\nHWI 3\nSET [0], {SUB PC, 1}\nSET PC, 0";
    const files = { "a.img": Uint8Array.of(0x61, 0x88, 0x83, 0x8b) };
    const machine = await start(dcpu16, source, { options: { disk: "a.img", diskByteOrder: "little" }, files });
    machine.runUntil(5000);
    expect([machine.status, ...registers(machine, "x")]).toEqual(["halted", 1]);
  });

  it("reads an image with a header, takes another id, and refuses a zip and an image that is too large", async () => {
    const dsk = new Uint8Array(4 + 720 * 1024 + 90);
    dsk.set([0x46, 1, 0, 40, 0xab, 0xcd]);
    const { machine, send, wait } = await machineWith("m35fd", { driveId: 0x12345678 }, dsk);
    send({ a: 2, x: 0, y: 0x1000 });
    wait(2000);
    expect([memory(machine, 0x1000, 1), machine.wiring.devices[0].id]).toEqual([[0xabcd], 0x12345678]);
    await expect(machineWith("m35fd", {}, new Uint8Array(1_474_561))).rejects.toThrow("a disk holds 1474560");
    await expect(machineWith("m35fd", {}, Uint8Array.of(0x50, 0x4b, 3, 4))).rejects.toThrow("it is a zip");
  });
});

describe("the HMD2043", () => {
  it("makes the CPU wait 1,111 cycles a sector, and gives a status in A", async () => {
    const { machine, send } = await machineWith("hmd2043");
    expect(registers(send({ a: 0x10, b: 0, c: 2, x: 0x1000 }), "a")).toEqual([0]);
    expect([machine.cycles, ...memory(machine, 0x1200, 1)]).toEqual([4 + 2222, 0x1234]);
    expect(registers(send({ a: 1 }), "a b c x")).toEqual([0, 512, 1440, 0]);
    expect(registers(send({ a: 0x10, b: 1439, c: 2 }), "a")).toEqual([2]);
    expect(registers(send({ a: 0xffff }), "b")).toEqual([0x7fff]);
    tap(machine, "eject-disk");
    expect([...registers(send({ a: 0 }), "a b"), ...registers(send({ a: 0x10, b: 0 }), "a")]).toEqual([0, 0, 1]);
  });

  it("works in the background when asked, and says why it interrupted", async () => {
    const { machine, send, wait } = await machineWith("hmd2043");
    send({ a: 3, b: 3 });
    send({ a: 0x11, b: 0, c: 1, x: 0 });
    expect(registers(send({ a: 0x10 }), "a j")).toEqual([3, 0]);
    wait(1200);
    expect(registers(send({ a: 4 }), "a b j")).toEqual([0, 3, 1]);
    tap(machine, "eject-disk");
    wait(100);
    expect(registers(send({ a: 4 }), "b j")).toEqual([1, 2]);
  });
});

describe("the SPED-3", () => {
  it("turns the shorter way, at 50 degrees a second", async () => {
    const { machine, send, wait } = await machineWith("sped3");
    const state = () => registers(send({ a: 0 }), "b")[0];
    expect(state()).toBe(0);
    send({ a: 1, x: 0x1000, y: 2 });
    send({ a: 2, x: 670 });
    wait(99_000);
    expect([state(), machine.devices()[0].values.angle]).toEqual([2, "311°"]);
    wait(2000);
    expect(state()).toBe(1);
  });

  it("draws a line in the colour of its end, until the LEM1802 has something to show", async () => {
    const { machine, send } = await machineWith("sped3");
    const { cpu, display } = machine;
    for (const [at, word] of [0x8080, 0x0000, 0x8080, 0x05ff].entries()) cpu.poke(0x1000 + at, word);
    send({ a: 1, x: 0x1000, y: 2 });
    const [x, y] = [display.width / 2, display.height / 2];
    const colour = () => display.update() && [...display.pixels.subarray(4 * (y * display.width + x)).slice(0, 3)];
    expect([colour(), display.inspect(x, y).memory[0].address]).toEqual([[255, 64, 64], 0x1002]);
    cpu.poke(0x8000, 0xf041);
    expect([colour(), display.text()[0][0]]).toEqual([[0, 0, 0], "A"]);
  });
});

it("the speakers hold a tone until they are given another", async () => {
  const heard = [];
  for (const device of ["speaker", "speaker2"]) {
    const { machine, send } = await machineWith(device);
    machine.listener = ({ kind, hz, tune, name }) =>
      kind !== "call" && heard.push([kind, hz ?? tune?.notes[0].hz, name]);
    for (const b of [20_000, 0]) send({ a: 1, b });
  }
  expect(heard).toEqual([
    ["tone", 10_000, undefined],
    ["speaker", undefined, undefined],
    ["play", 20_000, "channel 1"],
    ["stop", undefined, "channel 1"],
  ]);
});

const BUSY = `IAS handler\nSET A, 1\nSET X, 5\nHWI 1\nSET A, 3\nSET B, 3\nHWI 2\nSET A, 1\nSET X, 0x1000\nSET Y, 9\nHWI 3
:loop ADD I, 1\nSET [0x1000], I\nSET X, I\nAND X, 31\nSET Y, 0x1000\nSET A, I\nAND A, 1\nADD A, 2\nHWI 1\nSET A, 2\nHWI 3
ADD A, 14\nSET B, X\nSET C, 1\nSET X, 0x2000\nHWI 2\nSET PC, loop\n:handler MUL J, 31\nADD J, I\nRFI 0`;

describeContract("DCPU-16 with drives and a SPED-3", {
  create: () => start(dcpu16, BUSY, { options: { deviceOrder: "display,m35fd,hmd2043,sped3" } }),
  keys: ["eject-disk", "insert-disk"],
  runs: 4,
});
