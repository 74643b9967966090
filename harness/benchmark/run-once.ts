// An entry of its own, so that nothing is translated or optimised yet. It runs a program to its end, and prints a `Timed`.
import { readFileSync } from "node:fs";
import type { Timed } from "./compiled.ts";
import { loadLibrary } from "./host.ts";
import { check, timeOf } from "./timing.ts";

const [machine, path] = process.argv.slice(2);
const { launch } = await loadLibrary();
const emulator = await launch({ machine, name: "program.elf", source: readFileSync(path) });
const ms = timeOf(() => emulator.run({ cycles: 1e10 }));

check(`how ${path} ends`, emulator.status, "exited");
console.log(JSON.stringify({ ms, printed: emulator.console, instructions: emulator.instructions } satisfies Timed));
