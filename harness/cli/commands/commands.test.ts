import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { get } from "node:http";
import { join } from "node:path";
import { GifReader } from "omggif";
import { describe, expect, it } from "vitest";
import { decodePng } from "../../output/picture.ts";
import { folderWith, projectFile, retrobench, serve, spawnRetrobench, startRetrobench } from "../../testing/command.ts";

const DOUBLER = "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall\nli $a0, 7\nli $v0, 17\nsyscall\n";
const specOf = (console) => `version: 1\nprogram: double.s\nstdin: "21"\nscenarios:
  - { name: "doubles <&>", tags: [a], steps: [run: { ms: 1 }, expect: { console: "${console}" }] }
  - { name: starts, tags: [b], steps: [expect: { status: running }] }\n`;

function inFolder(files) {
  const cwd = folderWith(files);
  const run = (line, input) => retrobench(line.split(" "), { cwd, input });
  return { cwd, run, read: (name) => readFileSync(join(cwd, name)) };
}

/** In one step, so that a watcher cannot see the file while it is empty. */
function save(cwd, name, text) {
  writeFileSync(join(cwd, ".saving"), text);
  renameSync(join(cwd, ".saving"), join(cwd, name));
}

describe("run", () => {
  it("wires the console to standard input and output, and exits with the guest's code", () => {
    const cwd = folderWith({ "my lab/Double É.ASM": DOUBLER });
    expect(spawnRetrobench(["run", "my lab/Double É.ASM"], { cwd, input: "21\n" })).toEqual({
      status: 7,
      stdout: "42",
      stderr: "",
    });
  });

  it("shows errors with a caret, and a fault with its call stack", async () => {
    const { run } = inFolder({ "lab/bad.s": "\tli $to, 1", "lab/crash.s": "jal f\nf: lw $t0, 8($zero) # oops" });
    expect(await run("run lab/bad.s")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^lab\/bad.s:1:5: .*\n {2}\tli \$to, 1\n {2}\t {3}\^\^\^\n.*\$t0/),
    });
    const crash = await run("run lab/crash.s");
    expect(crash.status).toBe(1);
    expect(crash.stderr).toMatch(
      /^lab\/crash.s:2:1: .*0x00000008.*f: lw \$t0, 8\(\$zero\) # oops.*in f, called from lab\/crash.s:1/s,
    );
  });

  it("runs a shipped spec by name, to a screenshot and JSON", async () => {
    const game = 'version: 1\nmachine: dcpu16\ncontrols: { left: a }\nsource: "ADD A, 1\\nSET PC, 0"';
    const { run, read } = inFolder({ "game.yaml": game });
    const { status, stdout } = await run("run snake --frames 30 --screenshot out/s.png --json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { machine: "spectrum", reason: "budget", registers: { sp: 0 } },
    ]);
    const { width, height, pixels } = decodePng(read("out/s.png"));
    expect([width, height, pixels.some((value, index) => value === 255 && index % 4 === 0)]).toEqual([320, 240, true]);
    expect((await run("run game.yaml")).stderr).toContain("10.0");
  });

  it("saves a scenario as a GIF whose last frame is the last picture", async () => {
    const { run, read } = inFolder({
      "s.yaml": "version: 1\nextends: snake\nscenarios: [{ name: a, steps: [run: { ms: 600 }] }]",
    });
    expect((await run("run s.yaml --gif s.gif --screenshot s.png")).status).toBe(0);
    const gif = new GifReader(read("s.gif"));
    const pixels = new Uint8ClampedArray(gif.width * gif.height * 4);
    for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
    expect(gif.numFrames()).toBeGreaterThan(6);
    expect(Buffer.from(pixels).equals(Buffer.from(decodePng(read("s.png")).pixels))).toBe(true);
  });

  it("animates a scenario in which something happens, unless told which", async () => {
    const { run, read } = inFolder();
    expect((await run("run snake --gif s.gif")).status).toBe(0);
    expect(new GifReader(read("s.gif")).numFrames()).toBeGreaterThan(2);
  });

  it("traces to standard error", async () => {
    const { run } = inFolder({ "a.s": "li $t0, 5\naddi $t0, $t0, 3" });
    expect((await run("run a.s --trace")).stderr).toMatch(/1 {2}00400004 +2 {2}addi.*= 8/);
  });

  it("gives the guest only the files under --dir", async () => {
    const copy = (from, to) => `.data\nf: .asciiz "${from}"\nt: .asciiz "${to}"\nb: .space 9\n.text
la $a0, f\nli $a1, 0\nli $v0, 13\nsyscall\nmove $a0, $v0\nla $a1, b\nli $a2, 8\nli $v0, 14\nsyscall\nla $a0, b\nli $v0, 4\nsyscall
la $a0, t\nli $a1, 1\nli $v0, 13\nsyscall\nmove $a0, $v0\nla $a1, b\nli $a2, 4\nli $v0, 15\nsyscall`;
    const files = {
      secret: "secret",
      "box/in": "data",
      "in.s": copy("in", "out"),
      "up.s": copy("../secret", "../out"),
      "link.s": copy("way/secret", "way/out"),
    };
    const { cwd, run, read } = inFolder(files);
    symlinkSync(cwd, join(cwd, "box/way"));
    expect([
      (await run("run in.s")).stdout,
      (await run("run up.s --dir box")).stdout,
      (await run("run link.s --dir box")).stdout,
    ]).toEqual(["", "", ""]);
    expect([existsSync(join(cwd, "out")), existsSync(join(cwd, "box/out"))]).toEqual([false, false]);
    expect([(await run("run in.s --dir box")).stdout, String(read("box/out"))]).toEqual(["data", "data"]);
  });

  it("lets a program include source from outside its folder, but nothing else", async () => {
    const { run } = inFolder({
      "lib.asm": " halt",
      notes: "x",
      "a/ok.z80": ' include "../lib.asm"',
      "a/no.z80": ' incbin "../notes"',
    });
    expect([(await run("run a/ok.z80")).status, (await run("run a/no.z80")).status]).toEqual([0, 2]);
  });

  it("ends quietly when its reader goes away, and on Ctrl-C", async () => {
    const cwd = folderWith({ "yes.s": "li $a0, 'y'\nli $v0, 11\nx: syscall\nj x" });
    const [piped, interrupted] = [0, 1].map(() => startRetrobench(["run", "yes.s"], { cwd }));
    await Promise.all([piped.printed(/y/), interrupted.printed(/y/)]);
    piped.child.stdout.destroy();
    interrupted.child.kill("SIGINT");
    expect(await piped.closed).toMatchObject({ status: 0, output: expect.stringMatching(/^y*$/) });
    expect((await interrupted.closed).signal).toBe("SIGINT");
  });
});

it.each([
  ["run snak", "did you mean `snake`"],
  ["run snake --frames x", "whole number"],
  ["run snake --frames 1 --ms 1", "cannot be used with"],
  ["run snake --set orgin=1", "did you mean `origin`"],
  ["run snake --scenario nothing", "no scenario"],
  ["run snake --frames 1 --screenshot a.txt/s.png", "cannot write"],
  ["run a.txt", "--machine"],
  ["run .", "is a folder"],
  ["test a.txt", "--program"],
  ["test snake --tag rulez", "no scenario matches"],
  ["asm", "missing required argument"],
  ["tset", "cannot find tset"],
])("`retrobench %s` is bad usage", async (line, message) => {
  const { run } = inFolder({ "a.txt": "nop" });
  expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

describe("asm and disasm", () => {
  it.each([
    ["spectrum", "games/snake/snake.asm"],
    ["dcpu16", "games/dcpu-tetris/tetris.dasm16"],
    ["mips", "games/mips-tetris/tetris.s"],
  ])("take a %s game round to the same bytes", async (machine, path) => {
    const { run, read } = inFolder({ "game.asm": projectFile(path) });
    for (const line of [
      "asm game.asm -o a.bin",
      `disasm a.bin -m ${machine} -o b.asm`,
      `asm b.asm -m ${machine} -o b.bin${machine === "dcpu16" ? " --set version=1.1" : ""}`,
    ]) {
      expect((await run(line)).status, line).toBe(0);
    }
    expect(read("b.bin")).toEqual(read("a.bin"));
  });

  it("list a pseudo-instruction's expansion", async () => {
    const { run } = inFolder({ "a.s": "li $t0, 0x12345678" });
    expect((await run("asm a.s --listing")).stdout).toMatch(
      /li \$t0.*\n.*00400000 {2}3c011234 +lui.*\n.*00400004 {2}34285678 +ori/,
    );
  });
});

describe("test", () => {
  it("finds specs in a folder, filters them, and writes JUnit XML and JSON", async () => {
    const { run, read } = inFolder({
      "s/double.s": DOUBLER,
      "s/good.yaml": specOf(42),
      "s/bad.YML": specOf(43),
      "s/other.yaml": "on: push",
    });
    const all = await run("test s --junit j.xml");
    expect(all.status).toBe(1);
    expect(all.stdout).toMatch(
      /s\/bad.YML:5:.*expected: "43"\n +actual: {3}"42".*retrobench serve s\/bad.YML --scenario 'doubles <&>'.*\n3 passed, 1 failed\n$/s,
    );
    expect(String(read("j.xml"))).toMatch(
      /<testsuites tests="4" failures="1" errors="0">.*name="doubles &lt;&amp;&gt;">\s+<failure /s,
    );
    expect(JSON.parse((await run("test s --tag b --json")).stdout)).toMatchObject({ passed: 2, failed: 0 });
    expect((await run("test s --grep DOUB --jobs 1")).stdout).toContain("1 passed, 1 failed");
    expect((await run("test s/good.yaml --tag b --coverage")).stdout).toContain("0% (0 of 8 lines); not run: 1-8");
  });

  it("finds specs however they are laid out, and no other YAML", async () => {
    const spec = specOf("42");
    const { run } = inFolder({
      "double.s": DOUBLER,
      "windows.yaml": spec.replaceAll("\n", "\r\n"),
      "airy.yaml": spec.replaceAll("\n", "\n\n"),
      "indented.yaml": spec.replace(/^/gm, "  "),
      "other.yaml": "jobs:\n  machine: big\n",
    });
    expect(await run("test . --jobs 1")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("6 passed, 0 failed"),
    });
  });

  it("does not let --update pass two different screens under one name", async () => {
    const steps = "[expect: { picture: a.png }, run: { ms: 1 }, expect: { picture: a.png }]";
    const spec = `version: 1\nmachine: dcpu16\noptions: { version: "1.1" }\nsource: "SET [0x8000], 0xf048\\nSUB PC, 1"\nscenarios: [{ name: n, steps: ${steps} }]`;
    const { run } = inFolder({ "s.yaml": spec });
    expect((await run("test s.yaml --update --json")).stdout).toContain("pixels differ from a.png");
  });

  it("goes on past a spec with errors, and exits with 2", async () => {
    const { run } = inFolder({ "double.s": DOUBLER, "a.yaml": "version: 1\nprogram: gone.s", "b.yaml": specOf(42) });
    expect(await run("test .")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("2 passed, 0 failed, 1 spec with errors"),
    });
  });

  it("writes golden pictures with --update, and leaves nothing else behind", async () => {
    const { cwd, run } = inFolder({
      "s.yaml":
        "version: 1\nextends: snake\nscenarios: [{ name: a, steps: [run: { frames: 9 }, expect: { picture: g/a.png }] }]",
    });
    expect((await run("test s.yaml")).status).toBe(1);
    expect((await run("test s.yaml --update")).status).toBe(0);
    expect((await run("test s.yaml")).status).toBe(0);
    expect(readdirSync(join(cwd, "g"))).toEqual(["a.png"]);
  });

  // Standard output and standard error arrive in no fixed order, so each wait below looks at only one of them.
  it("runs again when the program is saved during the first round", async () => {
    const cwd = folderWith({ "double.s": DOUBLER, "a.yaml": specOf(42) });
    // The round cannot end until its report has been read from the pipe.
    execFileSync("mkfifo", [join(cwd, "report")]);
    const { printed } = startRetrobench(["test", "a.yaml", "--watch", "--junit", "report"], { cwd });
    await printed(/a\.yaml/);
    save(cwd, "double.s", DOUBLER.replace("add", "mul"));
    expect(await readFile(join(cwd, "report"), "utf8")).toContain('failures="0"');
    expect((await printed(/actual: +"(\d+)"/))[1]).toBe("441");
  });

  it("keeps watching while a folder of specs is away", async () => {
    const cwd = folderWith({ "s/double.s": DOUBLER, "s/a.yaml": specOf(42) });
    const { printed } = startRetrobench(["test", "s", "--watch"], { cwd });
    await printed(/Watching/);
    renameSync(join(cwd, "s"), join(cwd, "away"));
    await printed(/cannot find s\b/);
    save(cwd, "away/a.yaml", specOf(41));
    renameSync(join(cwd, "away"), join(cwd, "s"));
    await printed(/1 passed, 1 failed/);
  });

  it("runs again when the program is saved", async () => {
    const cwd = folderWith({ "double.s": DOUBLER, "a.yaml": specOf(42) });
    const { printed } = startRetrobench(["test", "a.yaml", "--watch"], { cwd });
    await printed(/2 passed, 0 failed/);
    save(cwd, "double.s", DOUBLER.replace("add", "mul "));
    expect((await printed(/(\d) failed/))[1]).toBe("1");
  });

  it("takes up a spec that comes into a watched folder, and still follows the old one", async () => {
    const cwd = folderWith({ "double.s": DOUBLER, "a.yaml": specOf(42) });
    const { printed } = startRetrobench(["test", ".", "--watch", "--junit", "out.xml"], { cwd });
    await printed(/2 passed, 0 failed/);
    save(cwd, "b.yaml", specOf(42));
    expect((await printed(/(\d) passed, 0 failed/))[1]).toBe("4");
    save(cwd, "a.yaml", specOf(41));
    expect((await printed(/(\d) failed/))[1]).toBe("1");
  });
});

describe("serve", () => {
  const ask = (url, path, headers) =>
    new Promise((done) => {
      get(url, { path, headers }, async (response) =>
        done({ status: response.statusCode, body: (await response.toArray()).join("") }),
      );
    });

  it("gives out only the viewer and the files that it was given, and only under its own name", async () => {
    const url = await serve(["a.s"], {
      cwd: folderWith({ "a.s": '.include "b.s"', "b.s": "nop", "private.s": "nop" }),
    });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect((await ask(url, "/")).body).toContain("<title>Retrobench</title>");
    expect(Object.keys(JSON.parse((await ask(url, "/served.json")).body).entries[0].files)).toEqual(["a.s", "b.s"]);
    for (const path of ["/private.s", "/../node/cli.js", "/..%2fnode%2fcli.js", "/%00", "/%"])
      expect((await ask(url, path)).status, path).toBe(404);
    expect((await ask(url, "/served.json", { host: "elsewhere.example" })).status).toBe(403);
  });

  it("gives out a file that is saved as soon as it has started", async () => {
    const cwd = folderWith({ "a.s": '.include "B.S"', "b.s": "nop" });
    const url = await serve(["a.s"], { cwd });
    save(cwd, "b.s", "syscall");
    const files = async () => Object.values(JSON.parse((await ask(url, "/served.json")).body).entries[0].files);
    await expect.poll(files, { timeout: 60_000 }).toContain(btoa("syscall"));
    // A page that fetched the old file, and only now listens for changes, must hear of it too.
    const changes = await fetch(new URL("changes", url), { signal: AbortSignal.timeout(20_000) });
    const reader = changes.body.getReader();
    const { value } = await reader.read();
    await reader.cancel();
    expect(String(Buffer.from(value))).toContain("changed");
  });

  it("follows an outside build, whose symbols and sources may come later", async () => {
    const sample = (name) => String(projectFile(`cores/z80/conformance/outside-build/${name}`));
    const cwd = folderWith({ "game.ihx": sample("game.ihx") });
    const url = await serve(["game.ihx"], { cwd });
    const files = async () => Object.values(JSON.parse((await ask(url, "/served.json")).body).entries[0].files);
    for (const [name, text] of [
      ...["game.cdb", "game.c"].map((each) => [each, sample(each)]),
      ["game.ihx", ":018000007609\n:00000001FF"],
    ]) {
      save(cwd, name, text);
      await expect.poll(files, { timeout: 60_000 }).toContain(Buffer.from(text).toString("base64"));
    }
  });

  it("says when its port is taken", async () => {
    const { port } = new URL(await serve([]));
    expect(await retrobench(["serve", "--port", port])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("in use"),
    });
  });
});
