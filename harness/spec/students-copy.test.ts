import { expect, it } from "vitest";
import { hostWith, specFrom } from "../testing/specs.ts";
import { loadSpec } from "./spec.ts";
import { studentsCopy } from "./students-copy.ts";

async function copyOf(scenarios, files = {}) {
  const host = hostWith({ ...files, "a.yaml": `version: 1\nmachine: mips\nsource: nop\nscenarios:\n${scenarios}` });
  return (await studentsCopy(loadSpec("a.yaml", host), host, {})).yaml;
}

it("leaves out the files that a hidden scenario's options name", async () => {
  const yaml = await copyOf(
    `- { name: open, options: { link: [open.s] }, steps: [run: { ms: 1 }] }
- { name: closed, hidden: true, options: { link: [secret.s] }, steps: [run: { ms: 1 }] }`,
    { "open.s": "# for all", "secret.s": "# secret" },
  );
  expect(yaml).toContain("# for all");
  expect(yaml).not.toContain("secret");
});

it("is handed out with the golden pictures of its `always` rules", async () => {
  const yaml =
    "version: 1\nmachine: mips\nsource: nop\nalways: [not: { picture: lost.png }]\nscenarios: [{ name: a, steps: [run: { ms: 1 }] }]";
  const host = hostWith({ "a.yaml": yaml, "lost.png": "a picture" });
  const { beside } = await studentsCopy(loadSpec("a.yaml", host), host, {});
  expect([...beside]).toEqual([["lost.png", "a picture"]]);
});

it("writes a short list on one line, and its values come back as they were", async () => {
  const step = `expect: { console: { contains: ["a, b", "]", 007] }, memory: { 0x10010000: { word: [1, 0x20, 3] } } }`;
  const scenarios = `- { name: n, tags: [a, b], steps: [${step}] }`;
  const yaml = await copyOf(scenarios);
  expect(yaml).toMatch(/^ +tags: \[ a, b \]$.*\{ word: \[ 1, 32, 3 \] \}$/ms);
  expect(specFrom(yaml).scenarios[0].steps[0].action.expect).toEqual({
    console: { contains: ["a, b", "]", "007"] },
    memory: { 268500992: { word: [1, 32, 3] } },
  });
});
