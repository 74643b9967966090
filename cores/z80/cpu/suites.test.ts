import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { execute } from "./execute.ts";
import { FlatBus } from "./testing/flat-bus.ts";
import { After, Z80 } from "./z80.ts";

const folders = [
  process.env.RETROBENCH_SUITES,
  fileURLToPath(new URL("../../../../shared/conformance/z80", import.meta.url)),
];
const find = (name) => folders.map((folder) => folder && join(folder, name)).find((path) => path && existsSync(path));

/** Both suites count an idle prefix as part of the instruction after it. */
function step(z) {
  do execute(z, 0);
  while (z.after === After.PREFIX);
}

describe("SingleStepTests", () => {
  const same = "pc sp a b c d e f h l i r ix iy im q iff1 iff2".split(" ").map((name) => [name, name]);
  const fields = [...same, ["wz", "memptr"], ...["af", "bc", "de", "hl"].map((pair) => [`${pair}_`, `${pair}2`])];

  function differences(z, { initial, final, cycles, ports = [] }) {
    const { bus } = z;
    for (const [theirs, ours] of fields) z[ours] = initial[theirs];
    for (const [address, value] of initial.ram) bus.memory[address] = value;
    z.t = 0;
    bus.ports = [];
    bus.events = [];
    bus.answer = () => ports[0][1];
    step(z);
    return [
      ...fields.map(([theirs, ours]) => [theirs, z[ours], final[theirs]]),
      ...final.ram.map(([address, value]) => [address, bus.memory[address], value]),
      ["ei", Number(z.after === After.EI), final.ei],
      ["p", Number(z.after === After.LD_A_IR), final.p],
      ["T", z.t, cycles.length],
      ["ports", bus.ports.join(), ports.join()],
    ].filter(([, actual, expected]) => actual !== expected);
  }

  for (const group of ["base", "cb", "dd", "ed", "fd", "ddcb", "fdcb"]) {
    const path = find(`singlestep-${group}.jsonl.gz`);
    it.skipIf(!path)(`passes the ${group} cases, on plain memory and through the bus`, () => {
      const lines = gunzipSync(readFileSync(path)).toString().trim().split("\n");
      const cpus = [new Z80(new FlatBus(false)), new Z80(new FlatBus(true))];
      const failures = lines.flatMap((line) => {
        const test = JSON.parse(line);
        return cpus.flatMap((z) => differences(z, test)).map((difference) => `${test.name}: ${difference}`);
      });
      expect(lines.length).toBeGreaterThan(0);
      expect(failures.slice(0, 20)).toEqual([]);
    });
  }
});

describe("Fuse's core tests", () => {
  const pairs = "af bc de hl af2 bc2 de2 hl2 ix iy sp pc".split(" ");
  const others = ["i", "r", "iff1", "iff2", "im", "halted"];
  const words = (line) => line.trim().split(/\s+/);
  const numbers = (line) => words(line).map((word) => Number.parseInt(word, 16));
  const blocks = (name) =>
    readFileSync(find(name), "utf8")
      .trim()
      .split(/\n\s*\n/)
      .map((block) => block.split("\n"));

  function parseState([first, second, ...rest], memory) {
    const values = [...numbers(first), ...numbers(second)];
    for (const [address, ...bytes] of rest.map(numbers)) {
      for (const [offset, byte] of bytes.slice(0, -1).entries()) memory[(address + offset) & 0xffff] = byte;
    }
    const registers = Object.fromEntries([...pairs, ...others].map((name, index) => [name, values[index]]));
    return { registers, t: Number(words(second)[6]) };
  }

  function parseEvent(line) {
    const [time, kind, ...rest] = words(line);
    return [Number(time), kind, ...numbers(rest.join(" "))];
  }

  it.skipIf(!find("tests.in"))("passes them, with every memory cycle at its time and address", () => {
    const expectations = new Map(blocks("tests.expected").map(([name, ...lines]) => [name, lines]));
    const cases = blocks("tests.in");
    expect(cases.length).toBeGreaterThan(0);
    for (const [name, ...lines] of cases) {
      const bus = new FlatBus(true);
      const z = new Z80(bus);
      const initial = parseState(lines, bus.memory);
      const memory = bus.memory.slice();
      const isEvent = (line) => line.startsWith(" ");
      const final = parseState(
        expectations.get(name).filter((line) => !isEvent(line)),
        memory,
      );
      Object.assign(z, initial.registers);
      // This edition knows neither Q nor MEMPTR, and leaves PC on a `halt`.
      if (["37_1", "3f"].includes(name)) z.q = z.f;
      while (z.t < initial.t) step(z);
      if (["cb4e", "cb5e", "cb6e", "cb76"].includes(name)) z.f = (z.f & ~0x28) | (final.registers.af & 0x28);
      z.pc -= z.halted;

      const registers = Object.fromEntries([...pairs, ...others].map((register) => [register, z[register]]));
      expect({ registers, t: z.t }, name).toEqual(final);
      expect(Buffer.compare(bus.memory, memory), name).toBe(0);

      // Port contention is the ULA's business. And Fuse does not log the operand reads of a branch not taken.
      const events = expectations
        .get(name)
        .filter(isEvent)
        .map(parseEvent)
        .filter(([, kind]) => kind !== "PC");
      const logged = new Set(events.map(String));
      const isBranch = /^(10|[23][08]|[c-f][24ac])(_|$)/.test(name);
      const seen = bus.events.filter((event) => !(isBranch && event[1] === "MR" && !logged.has(String(event))));
      expect(seen.join(" "), name).toBe(events.join(" "));
    }
  });
});
