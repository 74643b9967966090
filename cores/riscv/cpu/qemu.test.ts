import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { translateEagerly, withoutWebAssembly } from "../../mars/testing/translated.ts";
import { INSTRUCTIONS } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import { buildWithGnu, skipWithoutTools } from "../testing/gnu.ts";
import { bareProcessor } from "../testing/processor.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 1406);
const MODES = ["rne", "rtz", "rdn", "rup", "rmm", "dyn"];

/** `body` appends words at s11, and they are the program's output. */
function program(body, data) {
  return `la s11, log; ${body}
    la a1, log; sub a2, s11, a1; li a0, 1; li a7, 64; ecall; li a0, 0; li a7, 93; ecall
    .data; data: ${data}; .bss; .balign 8; log: .space 0x300000`;
}

function run({ text, data }, budget) {
  const processor = bareProcessor(text, data);
  const { core, memory } = processor;
  let output;
  processor.syscall = () => {
    output = memory.loadBytes(core.registers[Register.a1], core.registers[Register.a2]);
    return true;
  };
  for (let turn = 0; !output; turn++) processor.run(memory.text, budget(turn));
  return { output, state: processor.snapshot() };
}

/** Runs it one instruction at a time, translated, and in the fast loop. `describe` names a word of the output. */
async function expectAgreement(source, describeWord) {
  const built = buildWithGnu(source, "run");
  const words = (bytes) => new Uint32Array(Uint8Array.from(bytes).buffer);
  const expected = words(built.output);
  const translated = translateEagerly();
  const runs = { plain: run(built, () => 1), translated: run(built, (turn) => 2 + ((turn * 37) % 500)) };
  runs.fast = await withoutWebAssembly(() => run(built, () => 1000));
  for (const [path, { output, state }] of Object.entries(runs)) {
    const actual = words(output);
    const at = expected.findIndex((word, index) => word !== actual[index]);
    expect(actual.length).toBe(expected.length);
    if (at >= 0) expect(actual[at].toString(16), `${path}: ${describeWord(at)}`).toBe(expected[at].toString(16));
    expect(state).toEqual(runs.plain.state);
  }
  expect(translated.instructions).toBeGreaterThan(runs.plain.state.instructions / 5);
}

/** Bit patterns near the edges of the exponent's range and of the integers', with few, many or random fraction bits. */
function floats(exponentBits, fractionBits) {
  const [top, all] = [2 ** exponentBits - 1, (1n << BigInt(fractionBits)) - 1n];
  const bias = top >> 1;
  const near = (centre, reach) => fc.integer({ min: centre - reach, max: centre + reach });
  const edges = fc.constantFrom(
    0,
    0,
    1,
    2,
    top,
    top - 1,
    bias >> 1,
    bias + (bias >> 1),
    bias + 30,
    bias + 31,
    bias + 32,
  );
  const exponent = fc.oneof(edges, near(bias, 2), near(bias, fractionBits + 2), fc.constantFrom(bias - 1, bias));
  const shift = fc.bigInt(0n, BigInt(fractionBits));
  const fraction = fc.oneof(
    fc.constantFrom(0n, 0n, 1n, all),
    fc.noBias(fc.bigInt(0n, all)),
    shift.map((by) => (all << by) & all),
    shift.map((by) => ((1n << by) | 1n) & all),
  );
  return fc
    .tuple(fc.bigInt(0n, 1n), exponent, fraction)
    .map(([sign, power, low]) => (((sign << BigInt(exponentBits)) | BigInt(power)) << BigInt(fractionBits)) | low);
}

const doubles = floats(11, 52);
const singles = fc.oneof({ weight: 40, arbitrary: floats(8, 23).map((bits) => bits | (0xffffffffn << 32n)) }, doubles);
const integers = fc.oneof(fc.integer(), fc.constantFrom(0, 1, -1, 2, 31, 2 ** 24 + 1, 2 ** 31 - 1, -(2 ** 31)));
const isFloat = ({ fields }) => fields.some((field) => /^f[ds]/.test(field));
const computes = ({ category }) => /arithmetic|logic|move/.test(category);

describe.skipIf(skipWithoutTools)("agrees with qemu-user, on every path", () => {
  it.each([
    ["floats", singles, /\.s$|\.s\.w|fmv/],
    ["doubles", doubles, /\.d$|\.d\.w/],
  ])(
    "on %s, in each rounding mode and with the flags",
    async (_, values, names) => {
      const status = fc.oneof(
        fc.constantFrom(0, 1, 1),
        fc.nat(9).map((n) => ((n >> 1) << 5) | (n & 1)),
      );
      const rows = fc.sample(fc.tuple(values, values, values, integers, status), {
        seed: SEED,
        numRuns: 250,
        unbiased: true,
      });
      const operand = { rd: "a0", rs1: "a1", fd: "fa0", fs1: "fa1", fs2: "fa2", fs3: "fa3" };
      const lines = INSTRUCTIONS.filter((form) => isFloat(form) && computes(form) && names.test(form.name)).flatMap(
        ({ name, fields }) => {
          const line = `${name} ${fields.flatMap((field) => operand[field] ?? []).join(", ")}`;
          const rounds = fields.includes("rounding") && !name.startsWith("fcvt.d");
          return rounds ? MODES.map((mode) => `${line}, ${mode}`) : [line];
        },
      );
      const loops = lines.map(
        (line) => `la s0, data; li s1, ${rows.length}
        1: fld fa1, (s0); fld fa2, 8(s0); fld fa3, 16(s0); lw a1, 24(s0); lw t0, 28(s0); fscsr t0; j 2f
        2: ${line}; frcsr t0; fsd fa0, (s11); sw a0, 8(s11); sw t0, 12(s11)
        addi s11, s11, 16; addi s0, s0, 32; addi s1, s1, -1; bnez s1, 1b`,
      );
      const data = rows.map((row) => `.quad ${row.slice(0, 3)}; .word ${row.slice(3)}`).join("\n");
      await expectAgreement(program(loops.join("\n"), data), (at) => {
        const row = rows[(at >> 2) % rows.length].map((each) => each.toString(16));
        return `word ${at & 3} of ${lines[Math.floor((at >> 2) / rows.length)]} on ${row}`;
      });
    },
    60_000,
  );

  it("on random programs, with compressed and atomic instructions", async () => {
    const forms = INSTRUCTIONS.filter(({ category }) => category !== "system");
    const pool = ["zero", "ra", "t0", "s1", "a0", "a1", "a2", "a3"];
    const picks = fc.array(fc.nat(4095), { minLength: 6, maxLength: 6 });
    const lineOf = ([{ name, operands }, [d, s, t, u, n, kind]]) => {
      if (name === "jalr") return `la t1, 1f - ${n % 8}; jalr ${pool[d % 8]}, ${(n % 8) + (u & 1)}(t1); not a0, a0; 1:`;
      const base = kind & 4 ? "sp" : "s0";
      const offset = (n % 64) * (/^[ls]b/.test(name) ? 1 : /^[ls]h/.test(name) ? 2 : 4);
      // biome-ignore format: one family to a line
      const texts = {
        rd: pool[d % 8], rs1: pool[(kind & 1 ? d : s) % 8], rs2: pool[t % 8],
        fd: `fa${d % 4}`, fs1: `fa${s % 4}`, fs2: `fa${t % 4}`, fs3: `fa${u % 4}`,
        immediate: kind & 2 ? n - 2048 : (n % 64) - 32, shift: n % 32, upper: kind & 2 ? n * 256 + u % 256 : n % 32,
        memory: `${offset}(${base})`, storeMemory: `${offset}(${base})`, atomicMemory: `(${base})`, branch: "1f", jump: "1f",
      };
      const line = `${name} ${operands.flatMap((each) => texts[each] ?? []).join(", ")}`;
      // What a store between the two does to a reservation is left open.
      if (name === "lr.w") return `${line}; sc.w ${pool[u % 8]}, ${pool[t % 8]}, (${kind & 8 ? "sp" : "s0"})`;
      return line.endsWith("1f") ? `${line}; not a0, a0; 1:` : line;
    };
    const lines = fc.sample(fc.tuple(fc.constantFrom(...forms), picks).map(lineOf), {
      seed: SEED,
      numRuns: 4000,
      unbiased: true,
    });
    const record = `record: ${pool.map((name, n) => `sw ${name}, ${4 * n}(s11); lw ${name}, ${4 * n}(s2)`).join(";")}
      ${[0, 1, 2, 3].map((n) => `fsd fa${n}, ${32 + 8 * n}(s11); ${n & 1 ? "flw" : "fld"} fa${n}, ${8 * n}(s2)`).join(";")}
      frflags t1; sw t1, 64(s11); andi t1, s1, 1; fsflags t1; addi s11, s11, 72; addi s2, s2, 8; jr t6`;
    const body = lines.map((line, n) => (n % 5 === 0 ? `jal t6, record; ${line}` : line)).join("\n");
    const data = fc.sample(fc.oneof(integers, fc.constantFrom(0x3fc00000, 0x40091eb8)), {
      seed: SEED,
      numRuns: 2000,
      unbiased: true,
    });
    const source = `la s0, data; addi sp, s0, 64; addi s2, s0, 512; j start; ${record}; start: ${body}`;
    await expectAgreement(program(source, `.word ${data}`), (at) => {
      const group = Math.floor(at / 18);
      return `word ${at % 18} after ${lines.slice(5 * group - 5, 5 * group).join("; ")}`;
    });
  }, 60_000);
});
