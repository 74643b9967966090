import fc from "fast-check";
import { expect, test } from "vitest";
import { nameAfter } from "./draft.ts";
import { changedLines, mergeTexts } from "./line-diff.ts";
import { mergeVersions } from "./merge.ts";
import { Revisions } from "./revisions.ts";

const lines = fc.array(fc.constantFrom("a", "b", "c", ""), { maxLength: 14 });
const draft = (files, options = {}) => ({
  path: Object.keys(files)[0],
  files: new Map(Object.entries(files)),
  options,
});

function longestCommon(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const line of a) {
    const next = [0];
    for (const [at, other] of b.entries()) next.push(line === other ? row[at] + 1 : Math.max(row[at + 1], next[at]));
    row = next;
  }
  return row[b.length];
}

const applied = (changes, text) =>
  changes.reduceRight((rest, { from, to, lines }) => rest.slice(0, from).concat(lines, rest.slice(to)), text);

test("the changes turn one text into the other, and leave a longest common subsequence alone", () => {
  const property = fc.property(lines, lines, (a, b) => {
    const changes = changedLines(a, b);
    expect(applied(changes, a)).toEqual(b);
    expect(changes.reduce((kept, { from, to }) => kept - (to - from), a.length)).toBe(longestCommon(a, b));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("edits at both ends of a long source with many equal lines are found exactly, and merged", () => {
  const base = Array.from({ length: 40_000 }, (_, index) => (index % 8 ? ["nop", ""][index % 2] : `label${index}:`));
  const [mine, theirs] = [base.toSpliced(3, 0, "mine"), base.toSpliced(39_990, 1, "theirs")];
  const both = theirs.toSpliced(3, 0, "mine");
  expect(changedLines(base, both)).toEqual([
    { from: 3, to: 3, lines: ["mine"] },
    { from: 39_990, to: 39_991, lines: ["theirs"] },
  ]);
  expect(mergeTexts(...[base, mine, theirs].map((each) => each.join("\n"))) === both.join("\n")).toBe(true);
});

test("long texts of only a few different lines are not searched, but count as one change", () => {
  const [a, b] = [2, 3].map((period) => Array.from({ length: 100_000 }, (_, index) => `db ${index % period}`));
  const changes = changedLines(a, b);
  expect([changes.length, applied(changes, a).join() === b.join()]).toEqual([1, true]);
});

test("a merge loses no new line of either side", () => {
  const edited = (base, mark) =>
    fc
      .array(fc.tuple(fc.nat(base.length), fc.nat(2)), { maxLength: 3 })
      .map((edits) => edits.reduce((text, [at, cut], index) => text.toSpliced(at, cut, mark + index), base));
  const cases = lines.chain((base) => fc.tuple(fc.constant(base), edited(base, "mine"), edited(base, "theirs")));
  const property = fc.property(cases, (sides) => {
    const { files } = mergeVersions(...sides.map((each) => draft({ "a.s": each.join("\n") }))).version;
    const kept = [...files.values()].join("\n").split("\n");
    expect(kept).toEqual(expect.arrayContaining(sides.flat().filter((line) => line.length > 1)));
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test.each([
  ["1 2 3 4 5", "0 1 2 3 4 5", "1 2 3 5 6", "0 1 2 3 5 6"],
  ["1 2 3 4 5", "x 2 3 4 y", "x 2 3 4 5", "x 2 3 4 y"],
  ["nop nop nop", "#a nop nop nop #b", "nop nop#late nop", "#a nop nop#late nop #b"],
  ["1 2 3", "1 x 3", "1 y 3", undefined],
  ["1 2 3", "1 3", "1 y 3", undefined],
])("%s changed to %s and to %s gives %s", (base, mine, theirs, merged) => {
  const [a, b, c] = [base, mine, theirs].map((text) => text.replaceAll(" ", "\n"));
  expect(mergeTexts(a, b, c)?.replaceAll("\n", " ")).toBe(merged);
});

test("a clash keeps mine beside theirs, a change outweighs a removal, and options are merged one by one", () => {
  const merged = mergeVersions(
    draft({ "a.s": "1", "b.s": "1", "c.s": "1" }, { x: 1, y: 1, z: 1 }),
    draft({ "a.s": "2", "b.s": "2", "c.s": "1", "a-mine.s": "0" }, { x: 2, y: 1 }),
    draft({ "a.s": "3" }, { x: 1, y: 3, z: 1 }),
  );
  expect(merged).toEqual({
    version: draft({ "a.s": "3", "a-mine-2.s": "2", "b.s": "2", "a-mine.s": "0" }, { x: 2, y: 3 }),
    clashes: [{ name: "a.s", copy: "a-mine-2.s" }],
  });
});

test("a file that was saved with other line ends has not changed", () => {
  const merged = mergeVersions(
    draft({ "a.s": "1\n2" }),
    draft({ "a.s": "1\nx" }),
    draft({ "a.s": Buffer.from("1\r\n2") }),
  );
  expect(merged).toEqual({ version: draft({ "a.s": "1\nx" }), clashes: [] });
});

test.each([[["start"]], [[]]])("two tabs that write at the same instant merge from what both had seen: %j", (ids) => {
  const [start, first, second, both] = ["0", "1", "2", "12"].map((text) => draft({ "a.s": text }));
  const [a, b] = [new Revisions(ids, start), new Revisions(ids, start)];
  const [fromA, fromB] = [a.next("a1"), b.next("b1")];
  a.note(fromA, first);
  b.note(fromB, second);
  expect(a.commonWith(fromB)).toBe(start);
  a.note(fromB, second);
  const merged = a.next("a2");
  a.note(merged, both);
  expect([b.commonWith(merged), a.commonWith(merged)]).toEqual([second, both]);
});

test("a file is followed through a new name, but not through a removal", () => {
  const before = draft({ "a.s": "1", "b.s": "2" });
  const names = (files) => ["a.s", "b.s"].map((name) => nameAfter(before, draft(files), name));
  expect(names({ "c.s": "1", "b.s": "2" })).toEqual(["c.s", "b.s"]);
  expect(names({ "a.s": "1", "c.s": "2" })).toEqual(["a.s", "c.s"]);
  expect(names({ "a.s": "1" })).toEqual(["a.s", "b.s"]);
});
