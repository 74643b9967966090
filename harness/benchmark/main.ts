import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";
import { Argument, Command } from "commander";
import { assembly } from "./assembly.ts";
import { grading, startup } from "./command.ts";
import { compiled } from "./compiled.ts";
import { EXPLORING } from "./explore.ts";
import { games, history, memory } from "./games.ts";
import { type Library, loadLibrary } from "./host.ts";
import { MIPS_KERNELS, RISCV_KERNELS } from "./kernel-results.ts";
import { besideQemu, dcpu16, spim, z80 } from "./kernels.ts";
import { markdownTable, type Row, textTable } from "./row.ts";
import { watched } from "./watched.ts";

const PAGE = "docs/performance.md";

const SECTIONS: Readonly<Record<string, (library: Library) => Promise<Row[]>>> = {
  mips: (library) => besideQemu(library, "mips", "MIPS", MIPS_KERNELS),
  riscv: (library) => besideQemu(library, "riscv", "RISC-V", RISCV_KERNELS),
  "c-mips": () => compiled("MIPS"),
  "c-riscv": () => compiled("RISC-V"),
  watched,
  spim,
  z80,
  dcpu16,
  games,
  startup,
  assembly,
  history,
  memory,
  grading,
  ...EXPLORING,
  browser: async () => (await import("./browser.ts")).browser(),
};

/** Exploring takes many minutes, so it runs only when it is named. `exploring` stands for all its parts. */
const USUAL_SECTIONS = Object.keys(SECTIONS).filter((name) => !(name in EXPLORING));

function hardware(): string {
  return `${cpus()[0].model}, ${availableParallelism()} cores, ${type()}, Node ${process.versions.node}`;
}

/** A section that has not been run keeps its table. */
function writeSection(section: string, rows: readonly Row[]): void {
  let page = readFileSync(PAGE, "utf8");
  for (const [name, text] of Object.entries({
    hardware: `Measured on ${hardware()}.`,
    [section]: markdownTable(rows),
  })) {
    const marked = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- end -->)`);
    if (!marked.test(page)) throw new Error(`${PAGE} has no place marked <!-- ${name} -->`);
    page = page.replace(marked, () => `\n${text}\n\n`);
  }
  writeFileSync(PAGE, page);
}

const command = new Command("npm run bench --")
  .description("Measure the build in dist against its speed targets. Exits with 1 if one is missed.")
  .addArgument(
    new Argument("[section...]", "default: all but exploring").choices([...Object.keys(SECTIONS), "exploring"]),
  )
  .option("--json", "print the figures as JSON")
  .option("--write", `put the figures in ${PAGE}`)
  .parse();
const { json, write } = command.opts();
const named = command.args.flatMap((name) => (name === "exploring" ? Object.keys(EXPLORING) : [name]));

const library = await loadLibrary();
const results: Record<string, Row[]> = {};
if (!json) console.log(`${hardware()}. ${PAGE} gives the method.`);
for (const name of named.length > 0 ? named : USUAL_SECTIONS) {
  const start = performance.now();
  results[name] = await SECTIONS[name](library);
  if (write) writeSection(name, results[name]);
  if (!json)
    console.log(`\n${name} (${Math.round((performance.now() - start) / 1000)} s)\n${textTable(results[name])}`);
}
if (json) console.log(JSON.stringify({ hardware: hardware(), sections: results }, undefined, 2));
if (Object.values(results).some((rows) => rows.some(({ met }) => met === false))) process.exitCode = 1;
