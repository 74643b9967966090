import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explainNext } from "../../mars/explain.ts";
import { ECALLS } from "../machine.ts";
import { buildWithGnu, skipWithoutTools, TEXT } from "../testing/gnu.ts";
import { bareProcessor } from "../testing/processor.ts";
import { COMPRESSED, expand, findCompressed } from "./compressed.ts";
import { dataflow } from "./dataflow.ts";
import { disassemble } from "./disassembler.ts";
import { effects } from "./effects.ts";
import { explain } from "./explain.ts";
import { fetchInstruction } from "./fetch.ts";
import { encode, FORMS, INSTRUCTIONS } from "./instructions.ts";

const fetched = (bits) => fetchInstruction((at) => (bits >>> (8 * at)) & 0xff, 0, true);
const textOf = (bits) => disassemble(fetched(bits), TEXT, (target) => `. + ${target - TEXT}`).text;
const noise = fc.sample(fc.integer(), { seed: 14, numRuns: 40, unbiased: true });
const samplesOf = ({ encoding, mask }, bits = -1) => noise.map((each) => (encoding | (each & ~mask)) & bits);

describe.skipIf(skipWithoutTools)("agrees with GNU as", () => {
  const assembled = (lines, Unit) => [...new Unit(Uint8Array.from(buildWithGnu(lines.join("\n")).text).buffer)];

  it("on every row of the table", () => {
    const accesses = (set) => [..."iorw"].filter((_, bit) => set & (8 >> bit)).join("");
    // GNU as has no way to write an empty set of accesses, or a rounding mode where none matters.
    const writable = (form, word) =>
      form.name === "fence" ? word | 0x01100000 : form.name.startsWith("fcvt.d") ? word & ~0x7000 : word;
    const words = INSTRUCTIONS.flatMap((form) => samplesOf(form).map((word) => writable(form, word)));
    const lines = words.map((word) =>
      textOf(word)
        .replace(/^(fcvt\.d.*), rne/, "$1")
        .replace(/^(csr\w+ \w+), u\w+/, `$1, ${word >>> 20}`)
        .replace(/^fence (\d+), (\d+)/, (_, before, after) => `fence ${accesses(before)}, ${accesses(after)}`),
    );
    expect(assembled([".option norvc", ...lines], Int32Array).slice(0, words.length)).toEqual(words);
    const names = new Set(lines.map((line) => line.split(" ")[0]));
    expect(INSTRUCTIONS.filter(({ name }) => !names.has(name))).toEqual([]);
  });

  it("on every compressed form, and on what it stands for", () => {
    const isHint = (half) => /^c\.(s[lr][la]i .*, 0$|(lui|slli|mv|add|li|addi) zero)/.test(textOf(half));
    const halves = COMPRESSED.flatMap((form) => samplesOf(form, 0xffff)).filter(
      (half) => findCompressed(half) && !isHint(half),
    );
    expect(new Set(halves.map(findCompressed)).size).toBe(COMPRESSED.length);
    expect(assembled(halves.map(textOf), Uint16Array).slice(0, halves.length)).toEqual(halves);
  });
});

it("cuts every instruction into bit fields that spell it", () => {
  const samples = [
    ...INSTRUCTIONS.flatMap((form) => samplesOf(form)),
    ...COMPRESSED.flatMap((form) => samplesOf(form, 0xffff)),
  ];
  for (const bits of samples) {
    const { fields, size } = disassemble(fetched(bits), TEXT);
    expect(fields.map((field) => field.bits).join("")).toBe((bits >>> 0).toString(2).padStart(8 * size, "0"));
  }
  const names = disassemble(fetched(0x00b50463), TEXT).fields.map(({ name }) => name);
  expect(names).toEqual(["imm[12]", "imm[10:5]", "rs2", "rs1", "funct3", "imm[4:1]", "imm[11]", "opcode"]);
});

it("tells calls, returns and jumps apart", () => {
  const flows = [0x008000ef, 0x00008067, 0x00030067, 0x0080006f, 0x8082].map(
    (bits) => disassemble(fetched(bits), TEXT).flow,
  );
  expect(flows).toEqual(["call", "return", "jump", "jump", "return"]);
  expect(expand(0x8082)).toBe(0x00008067);
});

it("says what an instruction reads and writes", () => {
  const of = (name, ...values) => fetched(encode(FORMS[name], values));
  expect(dataflow(of("sw", 5, 8, 2))).toMatchObject({
    kind: "store",
    reads: [["sp"], ["t0"]],
    writes: [],
    immediate: true,
  });
  expect(dataflow(of("fcvt.s.d", 10, 11))).toMatchObject({ reads: [["fa1", "fa1h"], []], writes: ["fa0"] });
  expect(dataflow(of("bltu", 5, 6, 8)).taken((name) => (name === "t0" ? 1 : 0xffffffff))).toBe(true);
  expect(effects(of("add", 10, 0, 5), "a7", [])).toEqual({ uses: [], writes: [], copies: [["a0", "t0"]] });
  expect(effects(of("lw", 10, -4, 2), "a7", [])).toMatchObject({ loadsAt: { registers: ["sp"], offset: -4 } });
});

it.each([
  [encode(FORMS.add, [10, 5, 6]), "a0 = 5 + -3 = 2"],
  [encode(FORMS.addi, [10, 0, 7]), "a0 = 7"],
  [encode(FORMS.blt, [6, 5, 8]), "-3 < 5 is true, so jump to 0x00400008"],
  [encode(FORMS.jal, [1, 16]), "call 0x00400010, with ra = 0x00400004"],
  [encode(FORMS.sw, [5, 4, 3]), "the word at 0x10008004 = t0 = 5"],
  [encode(FORMS["fcvt.d.w"], [10, 6]), "fa0 = fcvt(-3) = -3.0"],
  [encode(FORMS.csrrw, [10, 0x40, 5]), "a0 = uscratch = 0, then uscratch = 5"],
  [0x00013503, "faults: 0x00013503 (ld) is an instruction of 64-bit RISC-V (RV64), and this machine has 32 bits"],
])("explains %i as %s", (word, text) => {
  const processor = bareProcessor(new Uint8Array(Int32Array.of(word).buffer));
  processor.setRegister("t0", 5);
  processor.setRegister("t1", -3);
  expect(explainNext({ processor, convention: ECALLS, explain }, {})).toBe(text);
});
