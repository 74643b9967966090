// Tells which line of the user's Python is running, from MicroPython's own tables of line numbers.

import type { Probe } from "../cpu.ts";
import type { LineTracer, SourceLine } from "../machine.ts";
import type { Interpreter } from "./interpreter.ts";
import type { GuestMemory } from "./memory.ts";
import { LAST_STRING_POOL } from "./state-fields.ts";

/** Places of fields in the C structures `mp_code_state_t`, `mp_obj_fun_bc_t`, `mp_module_context_t` and `qstr_pool_t`. */
const CALL = { function: 0, next: 4 };
const FUNCTION = { context: 4, bytecode: 12 };
const CONTEXT_STRINGS = 8;
const POOL = { previous: 0, firstNumber: 4, strings: 24 };
const MOST_POOLS = 64;
/** An address is a file's number times this, plus a line. */
const LINES_A_FILE = 2 ** 20;
const NOWHERE = -1;
/** These compile to nothing, as do comments and the insides of strings. */
const NO_CODE =
  /^\s*(?:(?:else|try|finally) *:|pass|(?:global|nonlocal) .*|[)\]}]+[,:]?|@.*|\w+ *= *const\(.*)?\s*(?:#.*)?$/;

/** A source file, and the path under which the board has it. */
export interface UserFile {
  name: string;
  path: string;
  lines: readonly string[];
}

/** The address of each line of a function, by where its first bytecode is, in order. Empty outside the user's files. */
type LineTable = Map<number, number>;

export class Lines implements LineTracer {
  /** The probe ended the last run. */
  stopped = false;
  private readonly interpreter: Interpreter;
  private readonly files: readonly UserFile[];
  private readonly tables = new Map<number, LineTable>();
  private epoch = -1;

  constructor(interpreter: Interpreter, files: readonly UserFile[]) {
    this.interpreter = interpreter;
    this.files = files;
  }

  get pc(): number {
    return this.addresses()[0] ?? NOWHERE;
  }

  get calls(): { depth: number } {
    const lines = this;
    return {
      get depth() {
        return Math.max(0, lines.addresses().length - 1);
      },
    };
  }

  attach(probe: Probe | undefined): void {
    const { interpreter } = this;
    interpreter.watcher =
      probe &&
      (() => {
        const call = interpreter.innermostCall;
        const address = this.tableOf(call).get(interpreter.memory.word(call + CALL.next));
        this.stopped = address !== undefined && probe.execute(address);
        return this.stopped;
      });
  }

  lineAt(address: number): SourceLine | undefined {
    const file = this.files[Math.floor(address / LINES_A_FILE)];
    return file && { file: file.name, line: address % LINES_A_FILE };
  }

  addressOf({ file, line }: SourceLine): number | undefined {
    const number = this.files.findIndex(({ name }) => name === file);
    const lines = withoutLongStrings(this.files[number]?.lines ?? []);
    const index = lines.findIndex((text, at) => at >= line - 1 && !NO_CODE.test(text));
    return index < 0 ? undefined : number * LINES_A_FILE + index + 1;
  }

  /** Of the user's calls in progress, innermost first. */
  running(): SourceLine[] {
    return this.addresses().flatMap((address) => this.lineAt(address) ?? []);
  }

  /** The source of the user's calls in progress, innermost first. */
  texts(): string[] {
    return this.addresses().map((at) => this.files[Math.floor(at / LINES_A_FILE)].lines[(at % LINES_A_FILE) - 1] ?? "");
  }

  /** There are none if the program has overwritten the interpreter's memory. */
  private addresses(): number[] {
    const { calls, memory } = this.interpreter;
    try {
      return calls.toReversed().flatMap((call) => {
        const begun = [...this.tableOf(call)].filter(([start]) => start <= memory.word(call + CALL.next));
        return begun.at(-1)?.[1] ?? [];
      });
    } catch (error) {
      if (error instanceof RangeError) return [];
      throw error;
    }
  }

  private tableOf(call: number): LineTable {
    const { memory, epoch } = this.interpreter;
    if (epoch !== this.epoch) this.tables.clear();
    this.epoch = epoch;
    const owner = memory.word(call + CALL.function);
    const bytecode = memory.word(owner + FUNCTION.bytecode);
    let table = this.tables.get(bytecode);
    if (!table) {
      // A module's first string is the name of its file.
      const strings = memory.word(memory.word(owner + FUNCTION.context) + CONTEXT_STRINGS);
      const path = stringNumbered(memory, memory.view.getUint16(strings, true));
      const file = this.files.findIndex((each) => path === each.path || path === `/${each.path}`);
      table = file < 0 ? new Map() : readLineTable(memory.bytes, bytecode, file * LINES_A_FILE);
      this.tables.set(bytecode, table);
    }
    return table;
  }
}

function stringNumbered(memory: GuestMemory, number: number): string {
  let pool = memory.word(LAST_STRING_POOL);
  for (let count = 0; count < MOST_POOLS; count++, pool = memory.word(pool + POOL.previous)) {
    const first = memory.word(pool + POOL.firstNumber) & 0x7fffffff;
    if (number >= first) return memory.cString(memory.word(pool + POOL.strings + 4 * (number - first)));
  }
  return "";
}

/** Bytecode begins with its signature, two sizes, its names, its lines and its cells. Bit 7 continues a number. */
function readLineTable(bytes: Uint8Array, start: number, fileAddress: number): LineTable {
  let at = start;
  const readNumber = (): number[] => {
    const first = at;
    while (bytes[at++] & 0x80);
    return [...bytes.subarray(first, at)];
  };
  const [signature, ...more] = readNumber();
  let names = 1 + (signature & 3);
  for (const [index, byte] of more.entries()) names += ((byte & 4) << index) + (((byte >> 3) & 1) << index);
  let [infoBytes, cellBytes] = [0, 0];
  for (const [index, byte] of readNumber().entries()) {
    infoBytes |= ((byte & 0x7e) >> 1) << (6 * index);
    cellBytes |= (byte & 1) << index;
  }
  const end = Math.min(at + infoBytes, bytes.length);
  for (; names > 0 && at < end; names--) readNumber();

  let [code, line] = [end + cellBytes, 1];
  const table: LineTable = new Map([[code, fileAddress + line]]);
  while (at < end) {
    const entry = bytes[at++];
    const lines = entry & 0x80 ? ((entry & 0x70) << 4) | bytes[at++] : entry >> 5;
    code += entry & (entry & 0x80 ? 0x0f : 0x1f);
    line += lines;
    if (lines > 0) table.set(code, fileAddress + line);
  }
  return table;
}

/** Blanks docstrings, and all but the first line of any other string in three quotes. */
function withoutLongStrings(lines: readonly string[]): string[] {
  return lines
    .join("\n")
    .replace(/("""|''')[\s\S]*?\1/g, (text) => text.replace(/[^\n]/g, ""))
    .split("\n");
}
