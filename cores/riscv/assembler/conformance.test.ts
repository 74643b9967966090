import { describe, expect, test } from "vitest";
import { casesOf, dataFrom, errorsOf, wordsFrom } from "../../mars/assembler/testing/recorded.ts";
import { formTable } from "./forms.ts";
import { assemble } from "./testing/assemble.ts";

const accepted = casesOf("riscv", "assemble");

describe("assembles as RARS did", () => {
  for (const { name, source, files, text, data } of accepted) {
    // RARS makes this branch go to itself. Ours goes to the label.
    if (name === "quirk/beqz-to-label-like-mnemonic") continue;
    test(name, () => {
      const assembly = assemble(source, "rars", files);
      expect(errorsOf(assembly)).toEqual([]);
      expect(wordsFrom(assembly)).toEqual(text);
      expect(dataFrom(assembly)).toBe(data);
    });
  }
});

describe("refuses as RARS did", () => {
  for (const { name, source, files, line } of casesOf("riscv", "reject")) {
    test(name, () => expect(errorsOf(assemble(source, "rars", files))[0]?.line).toBe(line));
  }
});

test("has RARS's forms and no others", () => {
  const ours = [...formTable().values()].flat().map(({ name, pseudo }) => `${pseudo ? "pseudo" : "basic"}/${name}`);
  const recorded = accepted.map(({ name }) => name.split(" ")[0]).filter((name) => /^(basic|pseudo)\//.test(name));
  expect(recorded).toHaveLength(109 + 158);
  expect(ours.sort()).toEqual(recorded.sort());
});
