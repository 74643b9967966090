import { describe, expect, it } from "vitest";
import { boot, registers, run, warnings } from "./testing/run.ts";

const call = (number) => `li $v0, ${number}; syscall`;
const strings = (...texts) => `.data; ${texts.map((text, index) => `s${index}: .asciiz "${text}"`).join("; ")}; .text`;
const open = (name, mode) => `la $a0, ${name}; li $a1, ${mode}; ${call(13)}; move $s0, $v0`;
const write = (label, count) => `move $a0, $s0; la $a1, ${label}; li $a2, ${count}; ${call(15)}`;
const read = (count) => `move $a0, $s0; move $a1, $gp; li $a2, ${count}; ${call(14)}`;
const CLOSE = `move $a0, $s0; ${call(16)}`;
const SHOW = `move $a0, $gp; ${call(4)}`;
const textOf = (machine, name) => new TextDecoder().decode(machine.writtenFiles().get(name));

describe("characters", () => {
  it.each(["café", "Привет, 世界 🙂"])("echoes %s", async (text) => {
    const machine = await run(`move $a0, $gp; li $a1, 99; ${call(8)}; ${SHOW}`, { stdin: `${text}\n` });
    expect(machine.console.text).toBe(`${text}\n`);
  });

  it("gives a Latin-1 character one byte, as MARS does", async () => {
    const machine = await run(`${strings("é!")}; la $a0, s0; ${call(4)}; lbu $a0, s0; ${call(1)}; ${call(11)}`);
    expect(machine.console.text).toBe("é!233é");
  });

  it("reads descriptor 0 as UTF-8, even in the middle of a character", async () => {
    const machine = await run(`${read(1)}; lbu $t0, ($gp); ${read(9)}; lbu $t1, ($gp)`, { stdin: "éa" });
    expect(registers(machine, "t0 t1 v0")).toEqual([0xc3, 0xa9, 2]);
  });
});

describe("files", () => {
  it("reads the disk, appends, and reads back what it wrote", async () => {
    const steps = [
      open("s0", 9),
      write("s1", 3),
      CLOSE,
      open("s0", 0),
      read(99),
      "move $t0, $v0",
      read(99),
      "move $t1, $v0",
    ];
    const machine = await run(`${strings("./log.txt", "two")}; ${steps.join("; ")}; ${SHOW}`, {
      files: { "log.txt": "one " },
    });
    expect(registers(machine, "s0 t0 t1")).toEqual([3, 7, 0]);
    expect([machine.console.text, textOf(machine, "log.txt")]).toEqual(["one two", "one two"]);
  });

  it.each([
    ["../x", 1, "inside the program's folder"],
    ["/tmp/x", 9, "inside the program's folder"],
    ["x", 2, "mode 2"],
    ["x\\n", 0, "ends with a newline"],
  ])("refuses to open %s in mode %i, and says why", async (name, mode, reason) => {
    const machine = await run(`${strings(name)}; ${open("s0", mode)}`);
    expect([...registers(machine, "v0"), machine.writtenFiles().size]).toEqual([-1, 0]);
    expect(warnings(machine)).toEqual([expect.stringContaining(reason)]);
  });

  it("keeps a snapshot's files apart from later writes", async () => {
    const machine = await boot(`${strings("f", "abc")}; ${open("s0", 1)}; more: ${write("s1", 1)}; j more`);
    const snapshotAt = (writes) => {
      machine.runUntil(6 + 7 * writes);
      return machine.snapshot();
    };
    const [early, late] = [snapshotAt(2), snapshotAt(3)];
    machine.restore(early);
    machine.cpu.poke(0x10010002, 0x7a);
    snapshotAt(3);
    expect(textOf(machine, "f")).toBe("aaz");
    machine.restore(late);
    expect(textOf(machine, "f")).toBe("aaa");
  });

  it("bounds what may be written", async () => {
    const machine = await run(`${strings("f")}; ${open("s0", 1)}; more: ${write("s0", 0x100000)}; bgez $v0, more`);
    expect([machine.status, machine.writtenFiles().get("f").length]).toEqual(["exited", 16 << 20]);
  });
});

describe("dialogs", () => {
  it.each([
    [50, "Y", [0, 4]],
    [50, "no", [1, 4]],
    [50, "", [2, 4]],
    [51, "-12", [-12, 0]],
    [51, "1.5", [0, -1]],
    [51, "/cancel", [0, -2]],
    [51, "", [0, -3]],
  ])("answers syscall %i from the line %j", async (number, line, expected) => {
    const machine = await run(`${strings("Well?")}; la $a0, s0; li $a1, 4; ${call(number)}`, { stdin: `${line}\n` });
    expect(registers(machine, "a0 a1")).toEqual(expected);
  });

  it("prompts once, however long it waits, and cuts a long string", async () => {
    const machine = await boot(`${strings("Name?")}; la $a0, s0; move $a1, $gp; li $a2, 4; ${call(54)}; ${SHOW}`);
    for (const text of ["", "Gra", "ce\n"]) {
      machine.console.feed(text);
      machine.runUntil(100);
    }
    expect([machine.console.text, ...registers(machine, "a1")]).toEqual(["Name? Gra", -4]);
  });

  it("prints messages", async () => {
    const source = `${strings("n=", "x")}; la $a0, s0; ${[55, 56, 57, 58].map(call).join("; ")}; la $a1, s1; ${call(59)}`;
    expect((await run(source)).console.text).toBe("Error: n=\nn=0\nn=0.0\nn=0.0\nn=x\n");
  });
});

it("plays MIDI notes, waits for syscall 33's, and reports each call", async () => {
  const machine = await run(`li $a0, 69; li $a1, 250; li $a3, 127; ${call(31)}; li $a0, 200; ${call(33)}`);
  const [first, second] = machine.events.filter(({ kind }) => kind === "play").map(({ tune }) => tune.notes[0]);
  expect([first.hz, first.ms, Math.round(second.hz), machine.cycles]).toEqual([440, 250, 262, 500_008]);
  expect(machine.events[0]).toEqual({ kind: "call", cycle: 4, number: 31, name: "play note", args: [69, 250, 0, 127] });
});

it("derives unseeded generators from the machine's seed", async () => {
  const draw = async (seed, stream) => registers(await run(`li $a0, ${stream}; ${call(41)}`, { seed }), "a0")[0];
  expect(await draw(1, 0)).toBe(await draw(1, 0));
  expect(new Set([await draw(1, 0), await draw(2, 0), await draw(1, 1)]).size).toBe(3);
});
