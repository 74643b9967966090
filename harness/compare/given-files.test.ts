import { expect, it } from "vitest";
import { fileSetOf } from "../program/folder.ts";
import { hostWith } from "../testing/specs.ts";
import { afterDrop, comparisonIn } from "./given-files.ts";

const hostFor = (files) => hostWith(Object.fromEntries(files));
const dropping = (...drops) =>
  drops.reduce((kept, drop) => afterDrop(kept, fileSetOf(drop), hostFor), { files: new Map() });
const names = (given) => comparisonIn(given, hostFor).contenders.map(({ name }) => name);
const li = (value) => `li $t0, ${value}`;

it("lets a corrected or missing file join the others", () => {
  const corrected = dropping({ "a.s": li(1), "b.s": "li $t0," }, { "b.s": li(2) });
  expect(Object.fromEntries(corrected.files)).toEqual({ "a.s": li(1), "b.s": li(2) });
  expect(names(dropping({ "a.s": li(1), "b.s": `.include "lib.s"\n${li(2)}` }, { "lib.s": "nop" }))).toEqual([
    "a.s",
    "b.s",
  ]);
});

it("keeps two versions of one name, but not two copies", () => {
  expect(names(dropping({ "a.s": li(1) }, { "a.s": li(1) }, { "a.s": li(2) }))).toEqual(["a.s", "a-2.s"]);
  expect(names(dropping({ "old/a.s": li(1), "new/a.s": li(2) }))).toEqual(["a.s", "a.s (2)"]);
});

it("starts afresh with two new programs", () => {
  expect(names(dropping({ "a.s": li(1), "b.s": li(2) }, { "c.s": li(3), "d.s": li(4) }))).toEqual(["c.s", "d.s"]);
});

it("takes a file for the one that a comparison names only if the whole name fits", () => {
  const first = { "mine.yaml": "version: 1\ncontenders: [{ program: input1.s }]" };
  expect(dropping(first, { "1.s": li(1) }).path).toBeUndefined();
  expect(names(dropping(first, { "input1.s": li(1) }))).toEqual(["input1.s"]);
});
