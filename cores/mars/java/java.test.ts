import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parseDouble, parseInteger, parseSingle } from "./parse.ts";
import { doubleText, floatText } from "./print.ts";
import { JavaRandom } from "./random.ts";

// Every expected value here was printed by Java 17.

it("prints floats and doubles as Java does", () => {
  const lines = readFileSync(new URL("java-floats.txt", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const printed = lines.map((line) => {
    const [kind, bits] = line.split(" ");
    const { buffer } = BigInt64Array.of(BigInt(bits));
    return `${kind} ${bits} ${kind === "f" ? floatText(new Float32Array(buffer)[0]) : doubleText(new Float64Array(buffer)[0])}`;
  });
  expect(printed).toEqual(lines);
});

it.each([
  ["1.00000005960464477539062500001", "1.0000001", "1.0000000596046448"],
  ["1.000000059604644775390625", "1.0", "1.0000000596046448"],
  ["1.00000017881393432617187499", "1.0000001", "1.0000001788139343"],
  ["3.4028235677973366e38", "3.4028235E38", "3.4028235677973366E38"],
  ["7.006492321624086e-46", "1.4E-45", "7.006492321624085E-46"],
  ["0x.8P-2f", "0.125", "0.125"],
  ["-.5e+2D", "-50.0", "-50.0"],
  [" 3f ", "3.0", "3.0"],
  ["1e400", "Infinity", "Infinity"],
  ["-0", "-0.0", "-0.0"],
])("reads %j as Java does", (text, single, double) => {
  expect([floatText(parseSingle(text)), doubleText(parseDouble(text))]).toEqual([single, double]);
});

it.each(["", ".", "1e", "nan", "1_0", "0x10", "1ff"])("refuses %j", (text) => {
  expect([parseInteger(text), parseSingle(text), parseDouble(text)]).toEqual([undefined, undefined, undefined]);
});

it.each([
  [42, "-1170105035 0 1467211248 102948884 0.3087194 0.9420735430282128"],
  [-7, "1155869324 14 1445645590 1119890478 0.14642578 0.8518782305056931"],
])("draws Java's numbers from seed %i", (seed, expected) => {
  const random = JavaRandom.seeded(seed);
  const integers = [random.nextInt(), random.nextBelow(16), random.nextBelow(15e8), random.nextBelow(15e8)];
  expect([...integers, floatText(random.nextFloat()), doubleText(random.nextDouble())].join(" ")).toBe(expected);
});
