import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { UsageError } from "../errors.ts";
import { selectScenarios } from "../scenario/runner.ts";
import { projectFile } from "../testing/command.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { jsonSchema } from "./json-schema.ts";
import { scenarioNamed } from "./spec.ts";

const HEAD = "version: 1\nmachine: mips\nsource: nop\n";
const withSteps = (...steps) =>
  `${HEAD}scenarios:\n  - name: one\n    steps:\n${steps.map((step) => `      - ${step}\n`).join("")}`;

describe("a wrong spec says where and why", () => {
  it.each([
    [`${HEAD}titel: x`, "spec.yaml:4:1: unknown key `titel`", "did you mean `title`"],
    ["machine: mips\nsource: nop", "spec.yaml:1:1: `version` is missing", "version: 1"],
    ["version: 2\nfuture: 1", "spec.yaml:1:10:", "from a newer Retrobench"],
    ["version: 1\nmachine: mipz\nsource: nop", "spec.yaml:2:10:", "did you mean `mips`"],
    ["version: 1\nmachine: mips", "add `program`", "`source`"],
    ["version: 1\nprogram: gone.s", "spec.yaml:2:10:", "cannot find"],
    [`${HEAD}options: { hots: tetris }`, "spec.yaml:4:12:", "did you mean `host`"],
    [`${HEAD}options: { host: 3 }`, "spec.yaml:4:12:", "must be console"],
    [`${HEAD}controls: { lfet: a }`, "spec.yaml:4:13:", "did you mean `left`"],
    [`${HEAD}seed: many`, "spec.yaml:4:7:", 'must be a number, not "many"'],
    [`${HEAD}seed: 1\nseed: 2`, "spec.yaml:5:1:", "given twice"],
    [`${HEAD}title: [`, "spec.yaml:4:", "]"],
    [`${HEAD}extends: snak`, "spec.yaml:4:10:", "did you mean `snake`"],
    [`${HEAD}extends: spec.yaml`, "spec.yaml:4:10:", "in a circle"],
    [`${HEAD}title: &a [*a]`, "spec.yaml:4:12:", "inside the value that its anchor names"],
    [`\`\`\`yaml\n${HEAD}\`\`\``, "spec.yaml:1:1:", "remove the lines with ```"],
    [`${HEAD}title: Lab 1: sums`, "spec.yaml:4:8:", "put it in quotes"],
    [`${HEAD}options: { link: "C:\\users\\a.s" }`, "spec.yaml:4:", "in a path, use /"],
    [withSteps("call: { label: f, args: [$\u007bn}] }"), "spec.yaml:7:", "put a placeholder in quotes"],
    [withSteps("expect: { that: [score] > 0 }"), "spec.yaml:7:", "text that begins with ["],
    ["", "spec.yaml:1:1:", "begins with `version: 1`"],
    [withSteps("pres: a"), "spec.yaml:7:9: unknown key `pres`", "did you mean `press`"],
    [withSteps("run: { frame: 1 }"), "spec.yaml:7:16: unknown key `frame`", "did you mean `frames`"],
    [withSteps("run: { frames: 1, ms: 1 }"), "spec.yaml:7:9:", "only one of"],
    [withSteps("run: { frames: -1 }"), "spec.yaml:7:24:", "at least 0"],
    [withSteps("{ press: a, hold: b }"), "spec.yaml:7:9:", "one thing"],
    [withSteps("expect: {}"), "spec.yaml:7:9:", "checks nothing"],
    [withSteps("expect: { status: exitd }"), "spec.yaml:7:27:", "did you mean `exited`"],
    [withSteps("expect: { registers: { t0: { mni: 1 } } }"), "spec.yaml:7:38:", "did you mean `min`"],
    [withSteps("expect: { memory: { 0x10: { wrod: 1 } } }"), "spec.yaml:7:37:", "did you mean `word`"],
    [withSteps("expect: { registers: { t0: [1] } }"), "spec.yaml:7:32:", "not a list"],
    [withSteps("do: nothing"), "spec.yaml:7:13:", "no sequence"],
    [withSteps('press: "$\u007bkey}"'), "spec.yaml:7:16:", "`key` has no value"],
    [`${withSteps("do: again")}sequences: { again: [do: again] }`, "spec.yaml:8:", "runs itself"],
  ])("%j", (yaml, place, cause) => {
    expect(() => specFrom(yaml)).toThrow(place);
    expect(() => specFrom(yaml)).toThrow(cause);
  });

  it("reports inline source at the spec's own line", async () => {
    const spec = specFrom(
      "version: 1\nmachine: mips\nsource: |\n  nop\n  mov $t0, $t1\nscenarios: [{ name: x, steps: [press: a] }]",
    );
    await expect(outcomes(spec)).rejects.toThrow("spec.yaml:5:");
  });

  it("never throws anything else, however a spec is damaged", () => {
    const yaml = projectFile("specs/dcpu-tetris.yaml").slice(0, 5000);
    const patch = fc.tuple(
      fc.nat(yaml.length),
      fc.nat(30),
      fc.constantFrom(...":-[]{},&*!|>\"'#\n\t ?", "null", "1e999", "__proto__", "<<", "$\u007bx}"),
    );
    const property = fc.property(fc.array(patch, { minLength: 1, maxLength: 3 }), (patches) => {
      const damaged = patches.reduce(
        (text, [at, length, put]) => text.slice(0, at) + put + text.slice(at + length),
        yaml,
      );
      try {
        specFrom(damaged, { "../games/dcpu-tetris/tetris.dasm16": "" });
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
      }
    });
    fc.assert(property, { seed: 2611, numRuns: 150 });
  });
});

describe("a spec", () => {
  it("inherits all but the scenarios, with paths relative to the spec that gave them", () => {
    const spec = specFrom(
      "version: 1\nextends: course/base.yaml\noptions: { delaySlots: true }\ncontrols: { left: x }",
      {
        "course/base.yaml": `version: 1\nprogram: a.s\nseed: 9\noptions: { host: bitmap, link: [lib/b.s] }\ncontrols: { up: 9 }\nscenarios: [{ name: n, steps: [press: a] }]`,
        "course/a.s": "nop",
        "course/lib/b.s": "nop",
      },
    );
    expect(spec.job).toMatchObject({
      machine: "mips",
      path: "course/a.s",
      seed: 9,
      options: { host: "bitmap", delaySlots: true, link: ["lib/b.s"] },
    });
    expect(spec.controls).toEqual({ up: { key: "9" }, left: { key: "x" } });
    expect(spec.scenarios).toEqual([]);
  });

  it("keeps the spelling of a number that is text", () => {
    const steps = [
      "expect: { console: 3.0, text: { contains: [0010] }, memory: { text: { float: 1.0 } } }",
      "input: 007",
    ];
    const spec = specFrom(`stdin: 1.50\n${withSteps(...steps)}`);
    expect([spec.job.stdin, ...spec.scenarios[0].steps.map(({ action }) => action)]).toEqual([
      "1.50",
      { expect: { console: "3.0", text: { contains: ["0010"] }, memory: { text: { float: 1 } } } },
      { input: "007" },
    ]);
  });

  it("keeps that spelling inside `all`, `when` and `always`", () => {
    const inner = "{ when: { console: 1.0 }, all: [console: 007], console: 2.50 }";
    const [{ steps, always }] = specFrom(`always: [${inner}]\n${withSteps(`expect: ${inner}`)}`).scenarios;
    const wanted = { when: { console: "1.0" }, all: [{ console: "007" }], console: "2.50" };
    expect([steps[0].action.expect, always[0].expectations]).toEqual([wanted, wanted]);
  });

  it.each(["3.0", "007", "2.50", "0x2a", "1e3", "12345678901234567890123"])(
    "keeps the spelling of %s in a case",
    (spelt) => {
      const yaml = `${HEAD}sequences: { say: [expect: { console: "#said" }] }
scenarios:
  - name: "#n"
    stdin: "#n #list"
    cases: [{ n: &n ${spelt}, list: [*n, 1] }]
    steps: [expect: { console: "#n" }, do: { sequence: say, with: { said: "is #n" } }, run: { ms: "#n" }, expect: { that: "#n" }]`;
      const [{ name, settings, steps }] = specFrom(
        yaml.replace(/#(\w+)/g, "$$\u007b$1}").replace('that: "', 'that: "1 + '),
      ).scenarios;
      expect([name, settings.stdin, ...steps.map(({ action }) => action)]).toEqual([
        spelt,
        `${spelt} ${spelt},1`,
        { expect: { console: spelt } },
        { expect: { console: `is ${spelt}` } },
        { run: { ms: Number(spelt) } },
        { expect: { that: `1 + ${Number(spelt)}` } },
      ]);
    },
  );

  it("finds a scenario by the name that the first release gave it, with plain numbers", () => {
    const cases = "[n: 0x15, n: 21, n: 2.50]";
    const spec = specFrom(`${HEAD}scenarios: [{ name: "n is $\u007bn}", cases: ${cases}, steps: [press: a] }]`);
    const found = ["n is 0x15", "n is 21 (2)", "n is 2.5"].map((name) => scenarioNamed(spec, name).name);
    expect(found).toEqual(["n is 0x15", "n is 21", "n is 2.50"]);
    expect(selectScenarios(spec, { name: "IS 21" })).toEqual(spec.scenarios.slice(0, 2));
  });

  it("names the limit that it is over", () => {
    const chain = Array.from({ length: 102 }, (_, index) => `s${index}: [do: s${index + 1}]`).join(", ");
    expect(() => specFrom(`${withSteps("do: s0")}sequences: { ${chain}, s102: [press: a] }`)).toThrow(
      "more than 100 deep",
    );
    expect(() => specFrom(withSteps("&tap { press: a }", ...new Array(1010).fill("*tap")))).toThrow(
      "aliases repeat a part of this file more than 1000 times",
    );
  });

  it("fills in a placeholder under a label named steps", () => {
    const step = 'repeat: { cases: [n: 3], steps: [expect: { memory: { steps: "$\u007bn}" } }] }';
    expect(specFrom(withSteps(step)).scenarios[0].steps[0].action).toEqual({ expect: { memory: { steps: 3 } } });
  });

  it.each(["/elsewhere/p.asm", "../p.asm", "sub/p.asm"])("finds an option's file from a program at %s", (program) => {
    const yaml = `version: 1\nmachine: spectrum\nprogram: ${program}\noptions: { rom: my.rom }`;
    const { job } = specFrom(yaml, { [program]: "nop", "my.rom": "the ROM" });
    expect(job.files.get(job.options.rom)).toBe("the ROM");
  });

  it("takes a seed from each case", () => {
    const yaml = `${HEAD}scenarios: [{ name: n, seed: "$\u007bs}", cases: [s: 4, s: 5], steps: [press: a] }]`;
    expect(specFrom(yaml).scenarios.map(({ settings }) => settings.seed)).toEqual([4, 5]);
    expect(() => specFrom(yaml.replace("s: 5", "s: five"))).toThrow("`seed` must be a number");
  });

  it("gives each case a name of its own and a share of the points", () => {
    const { scenarios } = specFrom(
      `${HEAD}scenarios: [{ name: same, points: 3, cases: [{ k: a }, { k: b }], steps: [press: "$\u007bk}"] }]`,
    );
    expect(scenarios.map(({ name, points, steps }) => [name, points, steps[0].action.press])).toEqual([
      ["same", 1.5, "a"],
      ["same (2)", 1.5, "b"],
    ]);
  });

  it.each([
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["UTF-16", (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le"))],
    ["Windows-1252", (text) => new Uint8Array(Buffer.from(text, "latin1"))],
    ["CR line ends", (text) => text.replaceAll("\n", "\r")],
    ["non-breaking spaces", (text) => text.replaceAll(" ", "\u00a0")],
  ])("reads the same with %s", (_, save) => {
    const spec = specFrom(save(`title: Café noir\n${withSteps("press: a")}`));
    expect([spec.title, spec.scenarios[0].steps[0].action]).toEqual(["Café noir", { press: "a" }]);
  });
});

it.each([
  "calls: { among: [4] }",
  "calls: { never: [] }",
  "sounds: { contains: [] }",
  "console: { contains: [] }",
  'console: { contains: "" }',
  'text: ""',
  "that: []",
  "cells: []",
  "cells: { count: {} }",
  "evaluate: {}",
  "memory: { x: [] }",
  "memory: { x: { word: [] } }",
])("refuses `%s`, which cannot fail", (check) => {
  expect(() => specFrom(withSteps(`expect: { ${check} }`))).toThrow("this checks nothing");
});

it.each([
  ["expect: { memory: { x: { word: 1, count: 0 } } }", "at least 1"],
  ["expect: { memory: { x: { string: a, count: 2 } } }", "only with numbers"],
  ["expect: { memory: { x: { byte: 1, of: word } } }", "only with `grid`"],
  ["expect: { memory: { x: { word: 1, within: 2 } } }", "only with `float`"],
  ["expect: { picture: game.s }", "ends in .png"],
  ["run: { ms: 1, every: 5 }", "only with `until`"],
])("refuses `%s`, which would not do what it says", (step, message) => {
  expect(() => specFrom(withSteps(step))).toThrow(message);
});

it("ships the JSON Schema of the present format", async () => {
  await expect(`${JSON.stringify(jsonSchema())}\n`).toMatchFileSnapshot("../../specs/schema.json");
});

it("lets an editor accept a placeholder in a pair of numbers", () => {
  const pairs = Object.values(jsonSchema().$defs).filter(({ prefixItems }) => prefixItems);
  expect(pairs.length).toBeGreaterThan(0);
  for (const { prefixItems } of pairs) expect(prefixItems[0].anyOf).toContainEqual({ $ref: "#/$defs/placeholder" });
});

it("passes every example of the spec reference", async () => {
  const examples = [...projectFile("docs/specs.md").matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => specFrom(yaml));
  expect(examples.length).toBeGreaterThanOrEqual(3);
  for (const spec of examples) expect(new Set(await outcomes(spec))).toEqual(new Set(["passed"]));
});
