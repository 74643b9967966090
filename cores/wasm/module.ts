/** Makes a WebAssembly module of one function. */
import { END, F64, I32, leb, type Wasm } from "./emitter.ts";

/** They all come from the object `imports`, as does `memory`. */
export interface ModuleImports {
  /** They return nothing, and are given by name with how many numbers they take. */
  functions: Readonly<Record<string, number>>;
  /** A table of functions, called `table`. */
  table?: boolean;
}

const [FUNCTION, TABLE, MEMORY] = [0, 1, 2];
const Section = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 };

/** A module that exports `run`, which takes two numbers, as its first locals, and returns one. Its doubles come last. */
export function moduleOf(
  { functions, table }: ModuleImports,
  locals: { integers: number; doubles: number },
  body: Wasm,
): Uint8Array<ArrayBuffer> {
  const signature = (takes: number, results: Wasm[]): Wasm => [0x60, vector(Array(takes).fill(I32)), vector(results)];
  const section = (id: number, entries: Wasm[]): Wasm => [id, vector([...flatten(vector(entries))])];
  const imported = (what: string, ...kind: Wasm[]): Wasm => [name("imports"), name(what), kind];
  const names = Object.keys(functions);
  const declared = vector([
    [leb(locals.integers - 2), I32],
    [leb(locals.doubles), F64],
  ]);
  const code = flatten([declared, body, END]);
  const codeStart = flatten([1, leb(code.length)]);
  const header = flatten([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(Section.types, [signature(2, [I32]), ...names.map((each) => signature(functions[each], []))]),
    section(Section.imports, [
      ...names.map((each, index) => imported(each, FUNCTION, 1 + index)),
      ...(table ? [imported("table", TABLE, 0x70, 0, 0)] : []),
      imported("memory", MEMORY, 0, 1),
    ]),
    section(Section.functions, [0]),
    section(Section.exports, [[name("run"), FUNCTION, names.length]]),
    [Section.code, leb(codeStart.length + code.length), ...codeStart],
  ]);
  const bytes = new Uint8Array(header.length + code.length);
  bytes.set(header);
  bytes.set(code, header.length);
  return bytes;
}

/** While a module is alive, an engine gives its optimised code to any other that has the same bytes. */
const recent: WebAssembly.Module[] = [];
const KEPT_MODULES = 32;

/** Nothing on a host that has no WebAssembly, or forbids compiling it. */
export function compile(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module | undefined {
  try {
    recent.unshift(new WebAssembly.Module(bytes));
    recent.splice(KEPT_MODULES);
    return recent[0];
  } catch {
    return undefined;
  }
}

function vector(entries: readonly Wasm[]): Wasm {
  return [leb(entries.length), entries];
}

function name(text: string): Wasm {
  return vector(Array.from(text, (character) => character.charCodeAt(0)));
}

function flatten(code: Wasm): Uint8Array {
  const output = { bytes: new Uint8Array(256), length: 0 };
  append([code], output);
  return output.bytes.subarray(0, output.length);
}

function append(parts: readonly Wasm[], output: { bytes: Uint8Array; length: number }): void {
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    if (typeof part !== "number") {
      append(part, output);
      continue;
    }
    if (output.length === output.bytes.length) {
      const larger = new Uint8Array(4 * output.length);
      larger.set(output.bytes);
      output.bytes = larger;
    }
    output.bytes[output.length++] = part;
  }
}
