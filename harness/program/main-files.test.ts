import { describe, expect, it } from "vitest";
import { baseName } from "../../cores/support/files.ts";
import { hostWith } from "../testing/specs.ts";
import { singleFileJob } from "./job.ts";
import { mainFiles } from "./main-files.ts";
import { partsOf, programsAmong } from "./programs-among.ts";

const LONG = `\n${"# padding\n".repeat(50)}`;

it.each([
  ["mips", { "macros.s": LONG, "game.s": '.include "Macros.s"', "report.txt": "I wrote it myself." }, "game.s"],
  ["micropython", { "lab/colours.py": LONG, "lab/game.py": "import colours" }, "lab/game.py"],
  [
    "micropython",
    {
      "ST7735.py": LONG,
      "colours.py": LONG,
      "font.py": LONG,
      "game.py": "import time, colours as c, font\nfrom ST7735 import TFT",
    },
    "game.py",
  ],
])("of several %s files, the program is the one that no other uses", (machine, files, main) => {
  expect(mainFiles(new Map(Object.entries(files)), { machine, path: "" })).toEqual([main]);
});

describe("the files of a compiled program", () => {
  const filesOf = (...paths) => new Map(paths.map((path) => [baseName(path), hostWith().read(`games/c/${path}`)]));

  it("are one program, although a header has assembly in it", () => {
    const given = filesOf("life-riscv-O2.elf", "src/life.c", "src/mars.h");
    expect(programsAmong(given)).toEqual([given]);
  });

  it("join it later, if it lacks one of them", () => {
    const jobOf = (files) => ({ ...singleFileJob("spectrum", "dot-z80-O2.ihx", ""), files });
    const [bare, named] = [filesOf("dot-z80-O2.ihx"), filesOf("dot-z80-O2.ihx", "dot-z80-O2.cdb")].map(jobOf);
    expect(partsOf(bare, filesOf("dot-z80-O2.cdb", "src/dot.c"))?.size).toBe(2);
    expect(partsOf(named, filesOf("src/dot.c"))?.size).toBe(1);
    expect(partsOf(named, filesOf("src/life.c"))).toBeUndefined();
    expect(partsOf(bare, filesOf("life-z80-O2.cdb"))).toBeUndefined();
  });
});
