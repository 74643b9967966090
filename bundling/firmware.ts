// `npm run build:wasm`: makes firmware.txt, the board's wasm deflated and in Base64, from MicroPython's package.
// It is bundled into cores/micropython/firmware/built and runs there, so the one file that is running holds all of the script.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { deflateRawSync } from "node:zlib";
import { adapt, INPUT_SHA256 } from "../cores/micropython/firmware/adapt.ts";

const INPUT = "@micropython/micropython-webassembly-pyscript/micropython.wasm";

const beside = (name: string): URL => new URL(name, import.meta.url);
const sha256 = (...parts: Uint8Array[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

const input = readFileSync(createRequire(import.meta.url).resolve(INPUT));
if (sha256(input) !== INPUT_SHA256) {
  console.error(`${INPUT} is not that of MicroPython 1.27.0: its SHA-256 is ${sha256(input)}, not ${INPUT_SHA256}`);
  process.exit(1);
}

const key = sha256(input, readFileSync(new URL(import.meta.url)));
const [output, keyFile] = [beside("firmware.txt"), beside("key.txt")];
if (!existsSync(output) || !existsSync(keyFile) || readFileSync(keyFile, "utf8") !== key) {
  const firmware = adapt(input);
  // Throws if it is not valid.
  new WebAssembly.Module(firmware);
  // Another build may be reading it.
  const partial = beside(`${process.pid}.tmp`);
  writeFileSync(partial, deflateRawSync(firmware).toString("base64"));
  renameSync(partial, output);
  writeFileSync(keyFile, key);
}
