import fc from "fast-check";
import { expect, it } from "vitest";
import { architectureOf } from "./architecture.ts";
import { SEEDED, wordsOf } from "./testing/run.ts";

const decode = (version, words, address = 0, label = undefined) =>
  architectureOf(version).decode((at) => words[at] ?? 0, address, label);

it.each(["1.1", "1.7"])("gives text that reassembles, and fields that spell the words, on %s", (version) => {
  const word = fc.oneof(fc.nat(0xffff), fc.nat(0xffff), fc.nat(40), fc.constant(0xffff));
  const property = fc.property(fc.array(word, { minLength: 100, maxLength: 100 }), (random) => {
    const words = [...random, 0, 0];
    const listing = [];
    for (let at = 0; at < words.length; at += listing.at(-1).size) listing.push(decode(version, words, at));
    expect(wordsOf(listing.map(({ text }) => text).join("\n"), version)).toEqual(words);
    const bits = listing.flatMap(({ fields }) => fields.map((field) => field.bits)).join("");
    expect(bits).toBe(words.map((each) => each.toString(2).padStart(16, "0")).join(""));
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

it.each([
  ["1.7", "SET PC, 0x0100", { flow: "jump", target: 0x100, category: "branch" }],
  ["1.7", "SUB PC, 1", { flow: "jump", target: 0 }],
  ["1.7", "ADD PC, 64", { target: 66 }],
  ["1.1", "ADD PC, 64", { target: 65 }],
  ["1.7", "JSR 0x0100", { flow: "call", target: 0x100 }],
  ["1.1", "SET PC, POP", { flow: "return" }],
  ["1.7", "IFE A, B\nIFE A, 99\nSET A, 1", { flow: "branch", target: 4 }],
  ["1.1", "IFE A, B\nIFE A, 99\nSET A, 1", { flow: "branch", target: 3 }],
  ["1.1", "SET [0x8000+I], O", { flow: "next", category: "store" }],
  ["1.7", "SET A, PICK 2", { category: "load" }],
])("on %s, describes %j", (version, source, expected) => {
  expect(decode(version, wordsOf(source, version))).toMatchObject({ text: source.split("\n")[0], ...expected });
});

it("names addresses, but not plain numbers or short literals", () => {
  const text = (source) => decode("1.7", wordsOf(source), 0, () => "name").text;
  const sources = ["JSR 99", "SET A, [99]", "SET A, 99", "SET PC, 3", "SET A, [1+I]"];
  expect(sources.map(text)).toEqual(["JSR name", "SET A, [name]", "SET A, 99", "SET PC, 3", "SET A, [1+I]"]);
});
