import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DiskHost } from "../cli/io/disk-host.ts";
import { folderOf } from "../program/folder.ts";
import { loadSpec } from "../spec/spec.ts";
import { folderWith, projectFile, ROOT } from "../testing/command.ts";
import { outcomes } from "../testing/specs.ts";
import { loadComparison } from "./comparison.ts";
import { afterDrop, comparisonIn } from "./given-files.ts";
import { figuresAt } from "./lines.ts";
import { measure } from "./measure.ts";
import { shipped } from "./testing/comparisons.ts";

const FOLDER = join(ROOT, "games/c");
const COMPILERS = ["mipsel-linux-gnu-gcc", "riscv64-unknown-elf-gcc", "sdcc"];
const lacksCompilers = !process.env.CI && COMPILERS.some((tool) => spawnSync(tool, ["--version"]).error);
const PRODUCT = { file: "dot.c", line: 10 };

const filesOf = (...names) =>
  new Map(names.map((name) => [name.replace("src/", ""), new Uint8Array(readFileSync(join(FOLDER, name)))]));
const hostFor = (files) => ({ ...folderOf(files), shipped: new Map() });

describe("builds of one source", () => {
  it("have all their code and cycles shared out among its lines", async () => {
    const { contenders, source, divergences } = await measure(shipped("c-dot"));
    expect([source.first, divergences]).toEqual([PRODUCT, []]);
    expect(source.texts["dot.c"]).toBe(projectFile("games/c/src/dot.c"));
    for (const { lines, ...whole } of contenders)
      for (const key of ["codeBytes", "instructions", "cycles"])
        expect(lines.reduce((sum, line) => sum + line[key], 0)).toBe(whole[key]);
  });

  it("show a product as one instruction, or as a call that is charged with the library's time", async () => {
    const { contenders } = await measure(shipped("c-dot"));
    for (const { cpu, lines, routines } of contenders) {
      const { listing, libraryCycles } = figuresAt(lines, PRODUCT);
      const [product] = listing.filter(({ text }) => /^(mul |call __mul)/.test(text));
      const library = routines.find(({ name }) => name.startsWith("__mul"))?.cycles ?? 0;
      // A Z80's call takes 17 T-states.
      const own = cpu === "Z80" ? 17 : 1;
      expect([product.count, product.cycles, libraryCycles]).toEqual([16, 16 * own + library, library]);
      expect(library > 0).toBe(cpu === "Z80");
    }
  });

  it.each([
    ["dot.c:99", /lines 1 to \d+/],
    ["dott.c:3", /no file `dott.c`/],
    ["ten", /as in `dot.c:10`/],
  ])("refuse the line %s", (text, message) =>
    expect(measure({ ...shipped("c-dot"), line: { text } })).rejects.toThrow(message),
  );

  it("can be dropped first, and their source and symbols later", async () => {
    const programs = { files: filesOf("hanoi-mips-O2.elf", "hanoi-z80-O2.ihx") };
    const all = afterDrop(programs, filesOf("src/hanoi.c", "hanoi-z80-O2.cdb"), hostFor);
    const { contenders } = await measure(comparisonIn(all, hostFor));
    const movesOf = ({ lines }) => figuresAt(lines, { file: "hanoi.c", line: 14 }).listing[0].count;
    expect(contenders.map(movesOf)).toEqual([7, 7]);
  });
});

describe("the builds in games/c", () => {
  it("were made from the sources as they are now, and name no folder of the computer that made them", () => {
    const sumOf = (name) =>
      createHash("sha256")
        .update(readFileSync(join(FOLDER, "src", name)))
        .digest("hex");
    const sums = readdirSync(join(FOLDER, "src")).map((name) => `${sumOf(name)}  src/${name}`);
    expect(projectFile("games/c/sources.sha256").trim().split("\n").sort()).toEqual(sums.sort());
    for (const name of readdirSync(FOLDER).filter((each) => /-O\d\./.test(each)))
      expect(readFileSync(join(FOLDER, name), "latin1")).not.toMatch(/\/(home|tmp|usr|root|work|Users)\//);
  });

  it.skipIf(lacksCompilers)("can be made afresh, and then pass", async () => {
    const root = folderWith();
    for (const path of ["specs", "games/c/src", "games/c/build.sh"])
      cpSync(join(ROOT, path), join(root, path), { recursive: true });
    const { status, stderr } = spawnSync("sh", [join(root, "games/c/build.sh")], { encoding: "utf8" });
    expect([status, stderr]).toEqual([0, ""]);

    // The committed builds are run by other tests, so only those that come out differently are run here.
    const isSame = (name) => readFileSync(join(root, "games/c", name)).equals(readFileSync(join(FOLDER, name)));
    const built = readdirSync(join(root, "games/c")).filter((name) => /-O\d\./.test(name));
    expect(built).toEqual(readdirSync(FOLDER).filter((name) => /-O\d\./.test(name)));
    const changed = new Set(built.filter((name) => !isSame(name)).map((name) => name.split("-")[0]));
    for (const name of changed) {
      const { contenders } = await measure(
        loadComparison(join(root, `specs/comparisons/c-${name}.yaml`), new DiskHost()),
      );
      expect(contenders.flatMap(({ problems }) => problems)).toEqual([]);
    }
    for (const name of changed.has("lamplighter") ? ["", "-riscv", "-z80"] : []) {
      const results = await outcomes(loadSpec(join(root, `specs/lamplighter${name}.yaml`), new DiskHost()));
      expect(new Set(results)).toEqual(new Set(["passed"]));
    }
  });
});
