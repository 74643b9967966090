import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { measure } from "./measure.ts";
import { Stepper } from "./stepper.ts";
import { shipped, withMemory } from "./testing/comparisons.ts";

const half = (value) => ({ half: value });
const anyHalf = fc.integer({ min: 0, max: 0xffff });
const halves = (minLength) => fc.array(anyHalf, { minLength, maxLength: 255 });
const anyText = fc.record({ text: fc.string({ maxLength: 299, size: "max" }).map((string) => ({ string })) });
const twoHalves = fc.record({ first: anyHalf.map(half), second: anyHalf.map(half) });
const repeated = ({ half, count = 1 }) => Array.from({ length: count }, () => half).flat();

function gcd(a, b) {
  let divisor = Math.max(a, b);
  while (divisor > 0 && (a % divisor !== 0 || b % divisor !== 0)) divisor--;
  return divisor;
}

/** The remainder of the message as one long polynomial, with its first 16 bits inverted. */
function crc(text) {
  const bits = BigInt(8 * text.length);
  let rest = ([...text].reduce((sum, each) => (sum << 8n) | BigInt(each.charCodeAt(0)), 0n) << 16n) ^ (0xffffn << bits);
  for (let bit = bits - 1n; bit >= 0n; bit--) if (rest >> (bit + 16n)) rest ^= 0x11021n << bit;
  return Number(rest);
}

function primesBelow({ limit }) {
  const numbers = Array.from({ length: limit.half - 2 }, (_, index) => index + 2);
  const isPrime = (number) => numbers.every((divisor) => divisor * divisor > number || number % divisor !== 0);
  return { result: half(numbers.filter(isPrime).length) };
}
const anyLimit = fc.record({ limit: fc.integer({ min: 2, max: 2000 }).map(half) });

/** For each comparison: its result worked out another way, more inputs, and the edge cases among them. */
const KERNELS = {
  sum: [
    ({ numbers }) => ({ result: half(numbers.half.reduce((sum, each) => sum + each, 0) % 0x10000) }),
    halves(0).map((numbers) => ({ count: half(numbers.length), numbers: half(numbers) })),
    [{ count: half(0), numbers: half([]) }],
  ],
  strlen: [({ text }) => ({ result: half(text.string.length) }), anyText, [{ text: { string: "" } }]],
  multiply: [
    ({ first, second }) => {
      const product = first.half * second.half;
      return { product: half([product % 0x10000, Math.floor(product / 0x10000)]) };
    },
    twoHalves,
    [{ first: half(0xffff), second: half(0xffff) }],
  ],
  gcd: [
    ({ first, second }) => ({ result: half(gcd(first.half, second.half)) }),
    twoHalves,
    [
      { first: half(0), second: half(0) },
      { first: half(0xffff), second: half(0x8001) },
    ],
  ],
  fibonacci: [
    ({ n }) => ({ result: half(Math.round(((1 + Math.sqrt(5)) / 2) ** n.half / Math.sqrt(5))) }),
    fc.record({ n: fc.integer({ min: 0, max: 15 }).map(half) }),
    [{ n: half(0) }, { n: half(1) }],
  ],
  sort: [
    ({ values }) => ({ values: { byte: values.byte.toSorted((a, b) => a - b) } }),
    fc
      .uint8Array({ maxLength: 60, size: "max" })
      .map((bytes) => ({ count: half(bytes.length), values: { byte: [...bytes] } })),
    [{ count: half(1), values: { byte: [7] } }],
  ],
  sieve: [primesBelow, anyLimit, [{ limit: half(2) }, { limit: half(26) }]],
  "two-sieves": [primesBelow, anyLimit, [{ limit: half(25) }, { limit: half(26) }]],
  crc: [({ text }) => ({ result: half(crc(text.string)) }), anyText, [{ text: { string: "" } }]],
  copy: [
    ({ source }) => ({ target: source, "target + 0": half([...repeated(source), 0]) }),
    halves(1).map((source) => ({ count: half(source.length), source: half(source) })),
    [{ count: half(1), source: half([0xbeef]) }],
  ],
  operations: [
    ({ value }) => ({ result: half(((1000 + value.half) * 4) % 0x10000) }),
    fc.record({ value: anyHalf.map(half) }),
    [],
  ],
};

async function problemsOf(comparison) {
  return (await measure(comparison)).contenders.flatMap(({ name, problems }) =>
    problems.map((each) => `${name}: ${each}`),
  );
}

it("works out the CRC's published check value", () => expect(crc("123456789")).toBe(0x29b1));

describe.each(Object.entries(KERNELS))("%s", (name, [resultOf, inputs, edges]) => {
  const comparison = shipped(name);

  it("gives the result that its file says, which is the right one", async () => {
    const [{ setup, result }] = comparison.contenders;
    expect(resultOf(setup[0].action.set.memory)).toMatchObject(result.action.expect.memory);
    expect(await problemsOf(comparison)).toEqual([]);
  });

  it("is right for other inputs", async () => {
    await fc.assert(
      fc.asyncProperty(inputs, async (input) => {
        expect(await problemsOf(withMemory(comparison, input, resultOf(input)))).toEqual([]);
      }),
      { seed: 6, numRuns: 6 + edges.length, examples: edges.map((edge) => [edge]) },
    );
  });

  // Block copy moves a different amount at its mark on each CPU.
  if (name === "copy") return;
  it("comes to the same marks in the same order on every contender", async () => {
    const stepper = new Stepper(comparison);
    const strides = [];
    for (let ended = false; !ended; strides.push("mark")) {
      const [first, ...others] = await stepper.goTo([...strides]);
      for (const other of others) expect([other.mark, other.ended]).toEqual([first.mark, first.ended]);
      ended = first.ended;
    }
    expect(strides.length).toBeGreaterThan(3);
  });
});
