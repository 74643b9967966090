import { setFlagsFromString } from "node:v8";
import { runCommandLine } from "./command-line.ts";
import { outliveReaders } from "./io/terminal.ts";

outliveReaders();

// Node does not exit while it is optimising WebAssembly, and by default booting MicroPython is enough to set that off.
// This comes last, since Node's own modules load three times as slowly once a flag has changed.
setFlagsFromString("--wasm-tiering-budget=30000000");

runCommandLine(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
