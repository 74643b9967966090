import { expect, it } from "vitest";
import { mainFiles } from "./main-files.ts";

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
