import { describe, expect, it } from "vitest";
import { build } from "../testing/start.ts";
import { micropython } from "./backend.ts";
import { output, run } from "./testing/board.ts";

const sourcesOf = (source, files) => Object.keys(build(micropython, source, { name: "main.py", files }).sources).sort();

describe("a program's files", () => {
  it.each([
    "import a",
    "import os, a as b",
    "from a import *",
    "x = 1; import a",
    "def f():\n\timport a  # late",
    "try: import a\nexcept ImportError: pass",
    "import os, \\\n  a",
    '__import__("a")',
  ])("are found from %j", (source) => {
    expect(sourcesOf(source, { "a.py": "import main", "b.py": "", "late.py": "" })).toEqual(["a.py", "main.py"]);
  });

  it("may be packages, with relative imports, or in lib/", async () => {
    const files = {
      "game/__init__.py": "from . import rules",
      "game/rules.py": "from .parts.well import (\n  ROWS,  # high\n  COLUMNS,\n)",
      "game/parts/well.py": "from ..sizes import ROWS, COLUMNS",
      "game/sizes.py": "ROWS, COLUMNS = 16, 10",
      "lib/greeting.py": "TEXT = 'héllo'\r\n",
    };
    const source = "import game, greeting\nprint(game.rules.ROWS, greeting.TEXT)";
    expect(sourcesOf(source, { ...files, "unused.py": "" })).toEqual([...Object.keys(files), "main.py"].sort());
    expect(await output(source, { files })).toBe("16 héllo");
  });

  it.each(["machine", "time", "st7735", "vga1_16x16"])("win over the board's %s", async (name) => {
    expect(await output(`import ${name}\nprint(${name}.MINE)`, { files: { [`${name}.py`]: "MINE = 5" } })).toBe("5");
  });

  it("may have names in other scripts", async () => {
    const files = { "größe.py": "A = 1", "игра/поле.py": "B = 2" };
    expect(await output("import größe\nfrom игра.поле import B\nprint(größe.A, B)", { files })).toBe("1 2");
  });

  it("do not import themselves under another letter case", () => {
    const source = "import neopixel";
    const namesFor = (other) =>
      Object.keys(build(micropython, source, { name: "NeoPixel.py", files: { "neopixel.py": other } }).sources);
    expect([namesFor(source), namesFor("X = 1")]).toEqual([["NeoPixel.py"], ["NeoPixel.py", "neopixel.py"]]);
  });

  it("are found and decoded when they are named only while it runs", async () => {
    const module = "print('é')\r\n";
    const files = {
      "a.py": new Uint8Array(Buffer.from(`\ufeff${module}`)),
      "b.py": new Uint8Array(Buffer.from(`\ufeff${module}`, "utf16le")),
      "c.py": new Uint8Array(Buffer.from(module, "latin1")),
      "donne\u0301es/1.txt": "",
    };
    const source = "import os\nfor name in 'abc': __import__(name)\nprint(os.listdir('données'))";
    expect(await output(source, { files })).toBe("é\né\né\n['1.txt']");
  });

  it("get a hint if they are indented with non-breaking spaces", async () => {
    expect((await run("if 1:\n\xa0 \xa0 pass\n")).fault).toMatchObject({
      line: 2,
      hint: expect.stringMatching(/non-breaking/),
    });
  });

  it("include those that dataFiles names", async () => {
    const source = "f = open('maps/1.bin', 'rb')\nf.seek(-2, 2)\nprint(f.read(), f.tell())";
    const setup = { files: { "maps/1.bin": Uint8Array.of(0, 1, 255) }, options: { dataFiles: ["maps/1.bin"] } };
    expect(await output(source, setup)).toBe("b'\\x01\\xff' 3");
    expect(await output("import os\nprint(os.listdir('maps'))", setup)).toBe("['1.bin']");
  });

  it.each([
    [Uint8Array.of(0, 1, 2), {}, "not Python source"],
    ["#".repeat(5_000_000), {}, "does not fit"],
    ["", { dataFiles: ["gone.txt"] }, "cannot read gone.txt"],
  ])("are refused with a reason (%#)", (content, options, message) => {
    const { ok, diagnostics } = build(micropython, content, { options });
    expect([ok, diagnostics[0].message]).toEqual([false, expect.stringContaining(message)]);
  });
});

it("has a template that it recognises and that draws", async () => {
  expect(micropython.recognise(micropython.template.split("\n"))).toBe(5);
  expect(micropython.recognise(["loop: ld a,(hl)", "for i in x ; a comment:", ".import foo"])).toBe(0);
  const machine = await run(micropython.template, { ms: 400 });
  expect([machine.status, machine.display.grid.cell(70, 80)]).toEqual(["running", 0x001f]);
});
