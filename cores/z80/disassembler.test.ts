import fc from "fast-check";
import { expect, test } from "vitest";
import { assembleText } from "./assembler/testing/assemble.ts";
import { run } from "./cpu/run.ts";
import { FlatBus } from "./cpu/testing/flat-bus.ts";
import { Z80 } from "./cpu/z80.ts";
import { disassemble } from "./disassembler.ts";
import { explain } from "./explain.ts";
import { opcodeAt } from "./instructions-index.ts";

const bytesOf = ({ prefix, code }) => (prefix.length === 2 ? [...prefix, 0, code] : [...prefix, code, 0, 0]);
const peekInto = (bytes, origin) => (address) => bytes[address - origin] ?? 0;

function allOpcodes() {
  const prefixes = [[], [0xcb], [0xed], [0xdd], [0xfd], [0xdd, 0xcb], [0xfd, 0xcb]];
  const codes = prefixes.flatMap((prefix) => Array.from({ length: 256 }, (_, code) => bytesOf({ prefix, code })));
  return [...new Set(codes.map(([first, second, , fourth]) => opcodeAt(first, second, fourth)))].filter(Boolean);
}

function expectRoundTrip(bytes, origin) {
  const lines = [];
  let size = 0;
  while (size < bytes.length) {
    const instruction = disassemble(peekInto(bytes, origin), origin + size);
    const bits = Array.from({ length: instruction.size }, () => (bytes[size++] ?? 0).toString(2).padStart(8, "0"));
    expect(instruction.fields.map((field) => field.bits).join("")).toBe(bits.join(""));
    lines.push(` ${instruction.text}`);
  }
  const { diagnostics, segments } = assembleText(lines.join("\n"), { origin });
  expect(diagnostics).toEqual([]);
  expect([...segments[0].data.subarray(0, bytes.length)]).toEqual(bytes);
}

test("every opcode reassembles", () => expectRoundTrip(allOpcodes().flatMap(bytesOf), 0));

test("random bytes reassemble", () => {
  const byte = fc.oneof(fc.nat(255), fc.nat(255), fc.constantFrom(0xcb, 0xdd, 0xed, 0xfd));
  const property = fc.property(
    fc.array(byte, { minLength: 20, maxLength: 40 }),
    fc.constantFrom(0, 0x8000, 0xffd0),
    expectRoundTrip,
  );
  fc.assert(property, { seed: 80, numRuns: 400 });
});

test("names targets, and shows an unassemblable opcode as data", () => {
  const jump = disassemble(peekInto([0x20, 0xfe], 0x8000), 0x8000, () => "top");
  expect(jump).toMatchObject({ text: "jr nz,top", flow: "branch", target: 0x8000 });
  expect(disassemble(peekInto([0xed, 0x4c], 0), 0).text).toBe("db $ed,$4c ; neg");
});

test("the table's lengths and T-states are the CPU's", () => {
  const bus = new FlatBus(false);
  const opcodes = allOpcodes();
  expect(opcodes).toHaveLength(252 + 85 * 2 + 256 * 4);
  for (const opcode of opcodes) {
    const runs = [
      [0, 0x0001],
      [0xff, 0x0102],
      [0, 0x0202],
    ].map(([f, bc]) => {
      bus.memory.set(bytesOf(opcode), 0x8000);
      const z = Object.assign(new Z80(bus), { pc: 0x8000, sp: 0x9000, a: 0x77, f, bc, hl: 0xa000 });
      bus.memory[0xa000] = 0;
      run(z, 1, 0);
      return z;
    });
    const name = bytesOf(opcode).join();
    expect([name, new Set(runs.map(({ t }) => t))]).toEqual([name, new Set(opcode.tStates)]);
    if (["next", "branch"].includes(opcode.form.flow))
      expect(
        runs.map(({ pc }) => pc - 0x8000),
        name,
      ).toContain(opcode.size);
  }
});

const REGISTERS = { a: 5, b: 3, f: 1, bc: 0x300, hl: 0x8000, ix: 0x8002, sp: 0x8000, pc: 0x8000 };
const explained = (bytes) => explain((name) => REGISTERS[name] ?? 0, peekInto(bytes, 0x8000));

test.each([
  ["add a,b", "A = 5 + 3 = 8"],
  ["sbc a,5", "A = 5 - 5 - 1 (the carry) = 255, and the carry is set"],
  ["ld a,(ix-2)", "A = (0x8000) = 221"],
  ["and b", "A = %00000101 AND %00000011 = %00000001"],
  ["rra", "A = %00000101 rotated right = %10000010, and the carry is 1"],
  ["jr nc,$", "As the carry is set, go on"],
  ["djnz $", "B = 3 - 1 = 2, so jump to 0x8000"],
  ["out (254),a", "Write 5 to port 0x05fe"],
])("explains %s", (source, sentence) => expect(explained(assembleText(` ${source}`).segments[0].data)).toBe(sentence));

test("explains every opcode", () => {
  for (const opcode of allOpcodes()) expect(explained(bytesOf(opcode))).not.toMatch(/undefined|NaN|^$/);
});
