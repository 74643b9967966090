import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { normalisePath, pathBeside, relativePath } from "../../../cores/support/files.ts";
import { loadJob } from "../../program/file-set.ts";
import { asListed, isWithin, nearestExisting, wouldBeOneFile } from "./paths.ts";
import { shellQuote } from "./terminal.ts";

const raw = String.raw;

test.each([
  raw`\\server\share\class\..\lab 1\.\a.s`,
  "//server/share/a.s",
  raw`\\?\C:\work\a.s`,
  raw`C:\work\\lib\..\a.s`,
  raw`..\lib\a.s`,
])("%s names the same file on Windows once it is normalised", (path) => {
  expect(win32.normalize(normalisePath(path))).toBe(win32.normalize(path));
  expect(normalisePath(normalisePath(path))).toBe(normalisePath(path));
});

test("files are found beside a program on a network share", () => {
  const main = raw`\\server\share\lab\main.s`;
  const beside = pathBeside(main, raw`..\lib\io.s`);
  expect(win32.normalize(beside)).toBe(win32.resolve(main, raw`..\..\lib\io.s`));
  expect(relativePath(main, beside)).toBe("../lib/io.s");
});

test("a program cannot make the computer ask another server for a file", () => {
  const asked = [];
  const look = (path) => void asked.push(path);
  const folder = { read: look, realPath: look, list: () => new Map() };
  const source = raw`.include "lib.s"${"\n"}.include "//elsewhere/share/a.s"`;
  loadJob({ machine: "mips", path: "main.s", options: {}, seed: 1 }, source, folder);
  expect(asked).toEqual(["lib.s"]);
});

test("the search for an existing folder ends on a missing drive or share", () => {
  const exists = (path) => path === raw`C:\work`;
  expect(nearestExisting(raw`C:\work\new\out.csv`, exists, win32)).toBe(raw`C:\work`);
  expect(nearestExisting(raw`Q:\work\out.csv`, exists, win32)).toBeUndefined();
  expect(nearestExisting(raw`\\server\share\out.csv`, exists, win32)).toBeUndefined();
});

test.each([
  [raw`C:\lent`, raw`c:\LENT\a\b.txt`, true, win32],
  [raw`C:\lent`, raw`C:\lent-more\b.txt`, false, win32],
  [raw`C:\lent`, raw`D:\lent\b.txt`, false, win32],
  [raw`\\server\share\lent`, raw`\\server\other\lent\b.txt`, false, win32],
  ["/lent", "/lent/..b", true, posix],
  ["/lent", "/b", false, posix],
])("%s holds %s: %s", (folder, path, expected, paths) => {
  expect(isWithin(folder, path, paths)).toBe(expected);
});

test("a disk that ignores letter case gives a file one name, and any other keeps names apart", () => {
  const folders = { "/": ["Stick"], "/Stick": ["Lab 1", "spec.yaml"], "/Stick/Lab 1": ["Ann.s"] };
  const stick = { exists: () => true, namesIn: (folder) => folders[folder] };
  expect(asListed("/stick/LAB 1/ann.S", stick, posix)).toBe("/Stick/Lab 1/Ann.s");
  expect(asListed("/Stick/SPEC.YAML", stick, posix)).toBe("/Stick/spec.yaml");
  const both = { exists: () => true, namesIn: () => ["a.s", "A.S"] };
  expect(["/a.s", "/A.S"].map((path) => asListed(path, both, posix))).toEqual(["/a.s", "/A.S"]);
});

test("two new names that differ in letter case are one file only on a disk that ignores it", () => {
  const namesIn = (folder) => (folder === "/disk" ? ["1", "new", "spec.yaml"] : []);
  const exact = { exists: (path) => ["/disk", "/disk/new", "/disk/spec.yaml"].includes(path), namesIn };
  const stick = { exists: (path) => exact.exists(path.toLowerCase()), namesIn };
  const isOne = (name, disk) => wouldBeOneFile("/disk/new/marks.csv", `/disk/new/${name}`, disk, posix);
  expect([isOne("Marks.csv", stick), isOne("Marks.csv", exact), isOne("other.csv", stick)]).toEqual([
    true,
    false,
    false,
  ]);
});

test("printed commands have the quotes of the system's own shell", () => {
  expect(shellQuote(raw`specs\a.yaml`, "win32")).toBe(raw`specs\a.yaml`);
  expect(shellQuote('it\'s "over"', "win32")).toBe('"it\'s ""over"""');
  expect(shellQuote("it's over", "linux")).toBe(raw`'it'\''s over'`);
});
