import { describe, expect, test } from "vitest";
import { formTable } from "./forms.ts";
import { assemble, dataFrom, errorsOf, recordedCases, wordsFrom } from "./testing/assemble.ts";

const accepted = recordedCases("assemble");

function expectRecorded({ source, files, text, data, ktext = [], kdata = "" }, dialect) {
  const assembly = assemble(source, { dialect }, files);
  expect(errorsOf(assembly)).toEqual([]);
  expect(wordsFrom(assembly)).toEqual(text);
  expect(dataFrom(assembly)).toBe(data);
  expect(wordsFrom(assembly, 0x80000180)).toEqual(ktext);
  expect(dataFrom(assembly, 0x90000000)).toBe(kdata);
}

describe("assembles as MARS did", () => {
  for (const recorded of accepted) test(recorded.name, () => expectRecorded(recorded, "mars"));
});

describe("the extended dialect gives the same memory", () => {
  // There `10-3` is seven.
  for (const recorded of accepted.filter(({ name }) => name !== "data/minus-starts-a-new-item")) {
    test(recorded.name, () => expectRecorded(recorded, "extended"));
  }
});

describe("refuses as MARS did", () => {
  for (const { name, source, files, line } of recordedCases("reject")) {
    test(name, () => {
      const assembly = assemble(source, {}, files);
      expect(assembly.ok).toBe(false);
      expect(errorsOf(assembly)[0].line).toBe(line);
    });
  }
});

test("has MARS's forms and no others", () => {
  const forms = [...formTable("mars").values()].flat();
  const ours = forms.map(({ name, pseudo }) => `${pseudo ? "pseudo" : "basic"}/${name}`);
  const recorded = accepted.map(({ name }) => name.split(" ")[0]).filter((name) => /^(basic|pseudo)\//.test(name));
  expect(recorded).toHaveLength(155 + 388);
  expect(ours.sort()).toEqual(recorded.sort());
});
