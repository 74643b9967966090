/**
 * Starts the command, or one of its worker threads. Parsing its scripts would take longer than a small program takes to
 * run, so V8's compiled code is kept beside them, as Python keeps `__pycache__`. Node 20 has no such cache of its own.
 */

import { closeSync, mkdirSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { isMainThread, threadId } from "node:worker_threads";
import { ifPossible } from "../if-possible.ts";

const CACHE_FOLDER = join(import.meta.dirname, "compiled");

const requireFromNode = createRequire(import.meta.filename);
const modules = new Map<string, { exports: unknown }>();

/** The built scripts are CommonJS, all in this folder. */
function load(name: string): unknown {
  if (!name.startsWith("./")) return requireFromNode(name);
  const known = modules.get(name);
  if (known) return known.exports;
  const [module, path] = [{ exports: {} }, join(import.meta.dirname, name)];
  modules.set(name, module);
  compile(path).runInThisContext()(module.exports, load, module, path, import.meta.dirname);
  return module.exports;
}

/** Without the cache, as in a folder that may not be written to, the command only starts more slowly. */
function compile(path: string): Script {
  // V8 checks only the length of the source. Its tag stands for its own version and flags.
  const cachePath = join(CACHE_FOLDER, `${basename(path)}-${statSync(path).mtimeMs}-${cachedDataVersionTag()}`);
  const cachedData = ifPossible(() => readFileSync(cachePath));
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
  const cached = cachedData && new Script(source, { filename: path, cachedData });
  if (cached && !cached.cachedDataRejected) return cached;
  return ifPossible(() => compileAndKeep(source, path, cachePath)) ?? cached ?? new Script(source, { filename: path });
}

function compileAndKeep(source: string, filename: string, cachePath: string): Script {
  // Another run may be reading or writing the same file, so it appears whole or not at all.
  const partial = `${cachePath}.${process.pid}.${threadId}`;
  mkdirSync(CACHE_FOLDER, { recursive: true });
  const file = openSync(partial, "w");
  // Later runs will call other functions than this one does, so all are compiled.
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  writeFileSync(file, script.createCachedData(), { flush: true });
  closeSync(file);
  renameSync(partial, cachePath);
  return script;
}

load(isMainThread ? "./main.cjs" : "./worker.cjs");
