import { afterEach, expect, test, vi } from "vitest";
import { loadSpec } from "../spec/spec.ts";
import { folderWith, retrobench, serve } from "../testing/command.ts";
import { gameWithOriginal, printing, webServer } from "../testing/web-server.ts";
import { DiskHost } from "./io/disk-host.ts";

afterEach(() => vi.unstubAllEnvs());

async function setUp(content = printing("t")) {
  const { url, asked } = await webServer({ "/theirs.s": content });
  const cwd = folderWith({
    "game.yaml": gameWithOriginal(`${url}/theirs.s`),
    "other.yaml": "{ version: 1, extends: game.yaml, source: nop }",
    "listing.yaml": `{ version: 1, extends: game.yaml, original: { credit: Ada, address: "${url}/article" } }`,
  });
  vi.stubEnv("XDG_CACHE_HOME", folderWith());
  return { url, asked, cwd, command: (...args) => retrobench(args, { cwd }) };
}

test("run, test and serve use the original, which is fetched once and only when asked for", async () => {
  const { url, asked, cwd, command } = await setUp();
  expect((await command("run", "game.yaml")).stdout).toBe("o");
  expect(asked).toEqual([]);
  expect((await command("run", "game.yaml", "--original")).stderr).toContain(`(Ada's game) from ${url}/theirs.s`);
  expect((await command("run", "game.yaml", "--original")).stdout).toBe("t");
  expect((await command("test", "game.yaml", "--original")).stdout).toContain("1 passed, 0 failed");
  const { entries } = await (await fetch(`${await serve(["game.yaml", "--original"], { cwd })}served.json`)).json();
  expect(atob(entries[0].files[entries[0].overrides.program])).toBe(printing("t"));
  expect(asked).toEqual(["/theirs.s"]);
});

test.each([
  [["run", "game.yaml"], /has changed.*give it with --program/s],
  [["run", "other.yaml"], /names no original/],
  [["test", "listing.yaml"], /a listing on a web page, not a file: http.*\/article/],
  [["run", "game.yaml", "--program", "a.s"], /cannot be used with/],
])("%j says why it cannot use the original", async (args, message) => {
  const { command } = await setUp(printing("x"));
  const { status, stdout, stderr } = await command(...args, "--original");
  expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each([
  ["dcpu-tetris", /dangermccann\/dcpu16-ide\/HEAD\/programs\/tetris.asm$/, /^cdd0f420.*15de5$/],
  ["mips-tetris", /charlieop\/COMP2611_Tetris\/HEAD\/Tetris.s$/, /^d72b583c.*d7d61$/],
  ["esp32-tetris", /roflolmao\/JarutEx\/HEAD\/Simple%20Tetris%20Ep.2\/tetrisep2.py$/, /^47f5e5f2.*22720$/],
  ["snake", /habr.com.*353206/, /^undefined$/],
])("%s names its original", (name, address, hash) => {
  const host = new DiskHost();
  const { original } = loadSpec(host.shipped.get(name), host);
  expect(original.address).toMatch(address);
  expect(String(original.sha256)).toMatch(hash);
});
