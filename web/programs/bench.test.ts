import "fake-indexeddb/auto";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { decodeText } from "../../cores/support/text.ts";
import { readRun } from "../../harness/formats/saved-run.ts";
import { fixture } from "../../harness/formats/testing/runs.ts";
import { mainContent } from "../../harness/program/job.ts";

const told = [];

/** Like a browser's, it holds five million characters. */
class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (Object.values({ ...this, [key]: text }).join("").length > 5e6) throw new DOMException("", "QuotaExceededError");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

let page;
beforeEach(() => {
  page?.flushEdits();
  told.length = 0;
  for (const name of ["localStorage", "sessionStorage"]) vi.stubGlobal(name, new MemoryStorage());
  vi.stubGlobal("location", { hash: "" });
  vi.stubGlobal("addEventListener", () => {});
});
afterAll(() => {
  page.flushEdits();
  vi.unstubAllGlobals();
  vi.resetModules();
});

/** Fresh modules on the same storage, as in a new tab. With `served`, as under `retrobench serve lab1.s`. */
async function openTab(served?) {
  vi.resetModules();
  const paths = ["../storage", "./bench", "./entry", "./restore", "./given-files", "./kept-items", "./open-job"];
  const tab = {};
  for (const path of [...paths, "./file-shelves", "./tested-program", "../debug/remembered"])
    Object.assign(tab, await import(/* @vite-ignore */ `${path}.ts`));
  (await import("../ui/notices.tsx")).notice.subscribe((message) => message && told.push(message));
  await tab.loadStorage();
  await (await import("./shipped.ts")).loadAllShipped();
  const standing = served && { path: "lab1.s", files: given({ "lab1.s": served }), source: "served", opened: 0 };
  await tab.restoreBench([standing ? tab.openEntry(standing) : tab.openShipped("snake")]);
  return tab;
}

async function reload(served?) {
  page?.flushEdits();
  page = await openTab(served);
}

const given = (files) =>
  new Map(Object.entries(files).map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]));
const textOf = ({ spec }) => decodeText(mainContent(spec.job)).text;
const bench = () => Object.fromEntries(page.entries.value.map((entry) => [entry.title, textOf(entry)]));
const item = (title) => page.keptItems().find((each) => each.title === title);

const ALICE = "li $t0, 1\nnop\nsyscall\nbreak\n";
const EDITED = `${ALICE}# Alice's edit\n`;
const BOB = ALICE.replace("1", "2");

test("what was opened and not edited comes back, in its place", async () => {
  await reload();
  await page.openFiles(given({ "a.s": ALICE }));
  await page.openFiles(given({ "s.yaml": "{ version: 1, title: Spec, program: p.s }", "p.s": ALICE }));
  await page.openFiles(given({ "bob.s": BOB }), page.findEntry("s.yaml"));
  await page.openFiles(given({ "mine.z80": " halt" }), page.findEntry("snake"));
  await reload();
  expect(bench()).toEqual({ "a.s": ALICE, "bob.s": BOB, "mine.z80": " halt" });
  expect(["s.yaml", "snake"].map((id) => page.findEntry(id).original.title)).toEqual(["Spec", "Snake"]);
});

test.each([undefined, "mips-tetris-lab"])("a file opened in the place %s is what is on disk", async (place) => {
  await reload();
  const open = (text) => page.openFiles(given({ "lab1.s": text }), place && page.findEntry(place));
  page.editsOf(await open(ALICE)).write("lab1.s", EDITED);
  const { id } = await open(BOB);
  expect(told.at(-1)).toContain("lab1.s (earlier edits)");
  for (let round = 0; round < 2; round++) {
    expect(bench()).toMatchObject({ "lab1.s": BOB, "lab1.s (earlier edits)": EDITED });
    expect(textOf(page.findEntry(id))).toBe(BOB);
    await reload();
  }
  item("lab1.s (earlier edits)").merge.run();
  expect(textOf(page.findEntry(id))).toBe(`${BOB}# Alice's edit\n`);
});

test("a tab that still edits the earlier file does not change the new one", async () => {
  await reload();
  const other = page;
  const alices = other.editsOf(await other.openFiles(given({ "lab1.s": ALICE })));
  await reload();
  await page.openFiles(given({ "lab1.s": BOB }));
  alices.write("lab1.s", EDITED);
  other.flushEdits();
  await reload();
  expect(textOf(page.findEntry("lab1.s"))).toBe(BOB);
  expect(item("lab1.s (edited)").files()).toEqual(new Map([["lab1.s", EDITED]]));
});

test("edits to a served file are set aside if another file is served under its name", async () => {
  await reload(ALICE);
  page.editsOf(page.findEntry("lab1.s")).write("lab1.s", EDITED);
  await reload(ALICE);
  expect(bench()).toEqual({ "lab1.s (edited)": EDITED });
  for (let round = 0; round < 2; round++) {
    await reload(BOB);
    expect(bench()).toEqual({ "lab1.s": BOB, "lab1.s (earlier edits)": EDITED });
  }
});

test("a program that came before the lab is the one that is tested, and the model answer is called so", async () => {
  await reload();
  expect(page.testedName(page.findEntry("mips-tetris-lab"))).toBe("tetris.s, the shipped model answer");
  const waiting = await page.openToTest(given({ "lab1.s": ALICE }), page.findEntry("snake"));
  await page.carryTo("mips-tetris-lab", waiting);
  await reload();
  const lab = page.findEntry("mips-tetris-lab");
  expect([page.testedName(lab), textOf(lab), lab.spec.title]).toEqual(["lab1.s", ALICE, "Tetris lab"]);
  expect(page.keptItems()).toHaveLength(1);
  item("lab1.s").remove();
  await reload();
  expect([page.keptItems(), Object.keys(bench())]).toEqual([[], ["Snake"]]);
});

test("a save state and a job for Debug come back with their past", async () => {
  await reload();
  const run = readRun(fixture("state-v1.rbstate"));
  const { id } = page.openRun(run, "shared");
  page.openInDebug({ ...run, seed: 9 }, 5, run.past.inputs);
  await reload();
  expect(page.findEntry(id)).toMatchObject({ title: "Sum", past: run.past, spec: { job: { files: run.files } } });
  expect(readRun(item("Sum").files().get("sum.rbstate")).past).toEqual(run.past);
  const handed = page.findEntry(new URLSearchParams(location.hash.split("?")[1]).get("entry"));
  expect([handed.spec.job.seed, handed.past.inputs]).toEqual([9, run.past.inputs]);
  expect(page.entries.value).not.toContain(handed);
});

test("a large file goes to IndexedDB, and one that is too large is said not to be kept", async () => {
  await reload();
  const open = (name, size) => page.openFiles(given({ [name]: ALICE, "data.bin": "a".repeat(size) }));
  await open("large.s", 6e6);
  expect(page.hasUnstored()).toBe(true);
  await vi.waitFor(() => expect(page.hasUnstored()).toBe(false), 20_000);
  expect(Object.values(localStorage).join().length).toBeLessThan(100);
  await open("huge.s", 17e6);
  expect([told.at(-1), page.hasUnstored()]).toEqual([expect.stringContaining("huge.s cannot be kept"), true]);
  await reload();
  expect(page.findEntry("large.s").spec.job.files.get("data.bin").length).toBe(6e6);
});

test("a ROM that was given is listed, and is not used once it is deleted", async () => {
  await reload();
  await page.openFiles(given({ "48.rom": new Uint8Array(16384) }), page.findEntry("snake"));
  const romBeside = () => page.findEntry("snake").host.read("basic.rom");
  expect(romBeside()).toHaveLength(16384);
  item("48.rom").remove();
  expect([item("48.rom"), romBeside()]).toEqual([undefined, undefined]);
});

test("all that version 1 stored is listed", async () => {
  for (const name of ["storage-v1.json", "learn-v1.json"]) Object.assign(localStorage, JSON.parse(fixture(name)));
  Object.assign(sessionStorage, JSON.parse(fixture("debug-v1.json")));
  await reload();
  expect(Object.keys(bench())).toEqual(["answer.dasm16", "Snake (edited)"]);
  expect(page.keptItems().map(({ title }) => title)).toEqual([
    "answer.dasm16",
    "Snake (edited)",
    "Tripling",
    "Your answer in “tripling”",
    "Your answer in “fetch-decode-execute”",
    expect.stringContaining("Your own, for the MIPS"),
  ]);
  const { breakpoints, disabled, watches } = page.recall(page.findEntry("snake"));
  expect([breakpoints.length, breakpoints[0], disabled, watches]).toEqual([
    6,
    { file: "snake.asm", line: 3 },
    [1],
    ["hl"],
  ]);
});

test("version 2 records open, with sets of files and a pointer into IndexedDB", async () => {
  const { local, indexed } = JSON.parse(fixture("storage-v2.json"));
  const { createStore, setMany } = await import("idb-keyval");
  Object.assign(localStorage, local);
  await setMany(Object.entries(indexed), createStore("retrobench", "large"));
  await reload();
  expect(bench()).toMatchObject({ "lab1.s": BOB, "lab1.s (earlier edits)": EDITED, "mine.z80": " halt" });
  expect(page.entries.value.find(({ title }) => title === "Sum").past.position).toBe(1010);
  expect([...item("Dots").files().get("dots.bin")]).toEqual([0, 255]);
  expect([...item("Side by side").files().keys()]).toEqual(["a.s", "b.s"]);
});

test("a kept ROM opens, and so does a run that was handed to Debug", async () => {
  Object.assign(localStorage, JSON.parse(fixture("storage-v2-more.json")));
  await reload();
  expect([...page.findEntry("snake").host.read("basic.rom")]).toEqual([0xf3, 0xaf, 0x11, 0xff, 0xff, 0]);
  expect(page.entries.value.find(({ title }) => title === "Count")).toMatchObject({
    past: { position: 10, end: 20 },
    spec: { job: { machine: "riscv", seed: 3, stdin: "5\n" }, controls: { left: { key: "a" } } },
  });
});

test.each([
  ["a student's file", "jr $ra", "lab1.s"],
  ["a file that its own program includes", '.include "lab1.s"', "copy.yaml, the spec's own program"],
])("knows what to test when a spec with points comes with %s", async (_, source, tested) => {
  await reload();
  const spec = {
    version: 1,
    machine: "mips",
    source,
    scenarios: [{ name: "runs", points: 1, steps: [{ run: { ms: 1 } }] }],
  };
  const files = given({ "copy.yaml": JSON.stringify(spec), "lab1.s": ALICE });
  const opened = await page.openToTest(files, page.findEntry("snake"));
  expect([page.testedName(opened), opened.spec.scenarios.length]).toEqual([tested, 1]);
});
