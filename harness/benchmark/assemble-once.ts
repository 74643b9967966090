// An entry of its own, so that the assembler starts cold. It prints the time in ms.
import { loadLibrary } from "./host.ts";
import { longSource, ROUTINE_LINES } from "./long-sources.ts";
import { check } from "./timing.ts";

const [machine, lines] = [process.argv[2], Number(process.argv[3])];
const { assemble } = await loadLibrary();
const source = longSource(machine, lines);

const start = performance.now();
const { diagnostics, symbols } = assemble({ machine, source });
const ms = performance.now() - start;

check("the first error", diagnostics.find(({ severity }) => severity === "error")?.message, undefined);
check("the number of labels", Object.keys(symbols).length, (4 * lines) / ROUTINE_LINES);
console.log(ms);
