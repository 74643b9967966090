// `npm run build:wasm`: makes built/firmware.txt, the board's wasm deflated and in Base64, from MicroPython's package.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { deflateRawSync } from "node:zlib";
import { adapt, INPUT_SHA256 } from "./adapt.js";

const INPUT = "@micropython/micropython-webassembly-pyscript/micropython.wasm";

const beside = (name) => new URL(name, import.meta.url);
const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

const input = readFileSync(createRequire(import.meta.url).resolve(INPUT));
if (sha256(input) !== INPUT_SHA256) {
  console.error(`${INPUT} is not that of MicroPython 1.27.0: its SHA-256 is ${sha256(input)}, not ${INPUT_SHA256}`);
  process.exit(1);
}

const scripts = readdirSync(beside(".")).filter((name) => name.endsWith(".js"));
const key = sha256(input, ...scripts.sort().map((name) => readFileSync(beside(name))));
const [output, keyFile] = [beside("built/firmware.txt"), beside("built/key.txt")];
if (!existsSync(output) || !existsSync(keyFile) || readFileSync(keyFile, "utf8") !== key) {
  const firmware = adapt(input);
  // Throws if it is not valid.
  new WebAssembly.Module(firmware);
  mkdirSync(beside("built"), { recursive: true });
  // Another build may be reading it.
  const partial = beside(`built/${process.pid}.tmp`);
  writeFileSync(partial, deflateRawSync(firmware).toString("base64"));
  renameSync(partial, output);
  writeFileSync(keyFile, key);
}
