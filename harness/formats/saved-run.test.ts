import { constants, deflateRawSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { BACKENDS } from "../../cores/registry.ts";
import { Emulator } from "../emulator/emulator.ts";
import { launch } from "../index.ts";
import { mainContent } from "../program/job.ts";
import { specFrom } from "../testing/specs.ts";
import { checksum, packRun, packText, unpackRun } from "./link.ts";
import { captureRun, jobOf, readRun, writeRun } from "./saved-run.ts";
import { isSaveState } from "./state-file.ts";
import { STORED_LIMITS } from "./stored.ts";
import { fixture, fixtureLink, reach } from "./testing/runs.ts";

const ABOUT = { title: "A run", controls: {} };
const viaLink = (emulator) => reach(unpackRun(packRun(captureRun(emulator, ABOUT))));

function stateWith(change) {
  const json = JSON.parse(fixture("state-v1.rbstate"));
  change(json);
  return JSON.stringify(json);
}

describe("a run comes back whole", () => {
  test("on the Spectrum, with the blank start that it had before one was picked", async () => {
    const emulator = await launch({ machine: "spectrum", source: " ld a,65\n rst 16\n ret" });
    emulator.run({ frames: 1 });
    const run = captureRun(emulator, ABOUT);
    expect([jobOf(run).options.start, jobOf({ ...run, picked: undefined }).options.start]).toEqual([
      undefined,
      "direct",
    ]);
  });

  test.each(BACKENDS)("on $id, from the middle of its past", async ({ id, template }) => {
    const emulator = await launch({ machine: id, source: template, seed: 99, history: true });
    for (const key of emulator.machine.description.keys.slice(0, 3)) {
      emulator.keyDown(key);
      emulator.run({ ms: 31 });
      emulator.keyUp(key);
      emulator.run({ ms: 17 });
    }
    emulator.seek(emulator.cycles * 0.6);
    const { emulator: twin, same } = await viaLink(emulator);
    const stateOf = (each) => [each.cycles, each.instructions, each.status, each.console, each.timeline.end];
    expect([same, ...stateOf(twin)]).toEqual([true, ...stateOf(emulator)]);
    expect(twin.timeline.inputs).toEqual(emulator.timeline.inputs);
    expect(Buffer.compare(Buffer.from(twin.frame().pixels), Buffer.from(emulator.frame().pixels))).toBe(0);
  });

  test.each([
    ["faulted", "li $t0, 1\nlw $t1, 0($t0)"],
    ["faulted", "lw $t1, 1($zero)"],
    ["input", "li $v0, 5\nsyscall"],
    ["exited", "li $v0, 10\nsyscall"],
    ["exited", "nop"],
  ])("%s: %j", async (status, source) => {
    const emulator = await launch({ machine: "mips", source });
    emulator.run({ frames: 1 });
    const { emulator: twin, same } = await viaLink(emulator);
    expect([emulator.status, twin.status, same]).toEqual([status, status, true]);
  });

  test("with source in an old encoding, its standard input, and its files", async () => {
    const source = Buffer.from('# caf\xe9\r\n.include "../up.s"\r\n', "latin1");
    const files = { "../up.s": "li $v0, 5\nsyscall\nmove $s0, $v0", "data.txt": "1" };
    const emulator = await launch({ machine: "mips", name: "shared.yaml", source, files, stdin: "12\n" });
    emulator.run({ frames: 1 });
    const { emulator: twin } = await viaLink(emulator);
    expect(twin.register("s0")).toBe(12);
    expect([...mainContent(twin.job)]).toEqual([...source]);
    expect(twin.job.files.get("data.txt")).toBe("1");
  });

  test("with the files that a spec gave the program", async () => {
    const source = '.data\nname: .asciiz "in.txt"\n.text\nla $a0, name\nli $v0, 13\nsyscall';
    const spec = specFrom(JSON.stringify({ version: 1, machine: "mips", source, files: { "./in.txt": "5" } }));
    const emulator = await Emulator.start(spec.job);
    emulator.run({ frames: 1 });
    const { emulator: twin } = await viaLink(emulator);
    expect([emulator.register("v0"), twin.register("v0")]).toEqual([3, 3]);
  });

  test.each([
    ["dcpu16", "SET A, 1", { version: "1.7" }, { version: "1.1" }],
    ["mips", "nop", { host: "console" }, { host: "bitmap", displayWidth: 64, baseAddress: 0x10008000 }],
  ])("on %s, with what was picked if today's choice differs", async (machine, source, today, then) => {
    const run = captureRun(await launch({ machine, source }), ABOUT);
    expect(readRun(writeRun(run)).picked).toMatchObject(today);
    expect((await reach(run)).spec.job.options).toEqual(run.options);
    const { emulator } = await reach(readRun(writeRun({ ...run, picked: then })));
    expect(emulator.program.picked).toMatchObject(then);
  });

  test("in slices, any of which may give up", async () => {
    const shares = [];
    await reach(unpackRun(fixtureLink()), (done) => shares.push(done));
    expect(shares.length).toBeGreaterThan(2);
    expect(shares).toEqual(shares.filter((each) => each > 0 && each < 1).sort((a, b) => a - b));
    const far = stateWith(({ past }) => Object.assign(past, { position: 1e13, end: 1e13 }));
    await expect(reach(readRun(far), () => Promise.reject(new Error("enough")))).rejects.toThrow("enough");
  });

  test("or else the replay says that it differs", async () => {
    expect((await reach(readRun(stateWith((json) => json.past.instructions++)))).same).toBe(false);
  });
});

describe("a save state is refused", () => {
  const addInput = (input) => (json) => json.past.inputs.push({ wait: 0, ...input });
  test.each([
    [(json) => (json.version = 2), "from a newer Retrobench: it has version 2"],
    [(json) => (json.machine = "pdp11"), 'from a newer Retrobench: there is no machine "pdp11"'],
    [(json) => (json.options.turbo = true), 'no option "turbo"'],
    [(json) => (json.format = "other"), "damaged: its format is not"],
    [(json) => (json.main = "gone.s"), "damaged: its main file is missing"],
    [(json) => (json.past.position = 2e13), "damaged: past.position"],
    [(json) => (json.past.end = 5), "comes after the end"],
    [(json) => (json.past.inputs[1].wait = -1), "damaged: past.inputs.1.wait"],
    [(json) => (json.past.inputs = Array(STORED_LIMITS.inputs + 1).fill(0)), "more than 1,000,000 items"],
    [(json) => json.files.push({ name: "a", base64: "a=bc" }), "damaged: files.2"],
    [(json) => (json.title = "x".repeat(STORED_LIMITS.characters)), "more than the limit of 16 MB"],
    [addInput({ kind: "key", key: "hyper", down: true }), 'has no key "hyper"'],
    [addInput({ kind: "register", name: "q9", value: 1 }), 'has no register "q9"'],
    [addInput({ kind: "memory", address: 0xffffffff, units: [1, 2] }), "has no address"],
  ])("with a message: %#", async (change, message) => {
    await expect(async () => reach(readRun(stateWith(change)))).rejects.toThrow(message);
  });

  test("when it is cut short", () => {
    expect(() => readRun(fixture("state-v1.rbstate").slice(0, -30))).toThrow("damaged: it is cut short");
  });

  test("at saving, if it could not be opened again", () => {
    const run = readRun(fixture("state-v1.rbstate"));
    expect(() => writeRun({ ...run, past: { ...run.past, end: 2e13 } })).toThrow("cannot be made: past.end");
  });
});

test("a save state is known under any name", () => {
  const state = Buffer.from(fixture("state-v1.rbstate"));
  expect([isSaveState("work.txt", state), isSaveState("a.RBSTATE", ""), isSaveState("a.s", "nop")]).toEqual([
    true,
    true,
    false,
  ]);
});

describe("a link", () => {
  const link = fixtureLink();
  test.each([
    ["", "holds no program"],
    [link.slice(0, -40), "its end is missing"],
    [link.slice(0, 50) + link.slice(51), "changed or lost"],
    [`2${link.slice(1)}`, "from a newer Retrobench"],
    [packText(stateWith((json) => (json.version = 3))), "This link is from a newer Retrobench"],
  ])("is refused: %#", (packed, message) => {
    expect(() => unpackRun(packed)).toThrow(message);
  });

  test("survives being wrapped, and the end of a sentence", () => {
    expect(unpackRun(`${link.replace(/.{70}/g, "$&\n ")}).`).title).toBe("Taps");
  });

  test("is not unpacked past the limit", () => {
    // A block that does not end the stream can be repeated: this would make 4 GB.
    const block = deflateRawSync(Buffer.alloc(2 ** 22, " "), { finishFlush: constants.Z_FULL_FLUSH });
    const data = Buffer.concat(Array(1024).fill(block)).toString("base64url");
    expect(() => unpackRun(`1.${data}.${checksum(data)}`)).toThrow("more than the limit of 16 MB");
  });
});
