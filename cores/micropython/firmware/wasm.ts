// Reads and writes as much of the WebAssembly binary format as MicroPython's module uses.
// Functions and blocks are referred to as objects, so they can be added and moved without renumbering anything.

export interface Signature {
  params: number[];
  results: number[];
}

/** A function or a block: what a branch may name. */
export interface Scope {
  body: Instruction[];
}

export interface WasmFunction extends Signature, Scope {
  locals: number[];
  /** Only an import has this, and then no locals or body. */
  origin?: { module: string; name: string };
}

/** An opcode, and whichever of the rest it needs. */
export interface Instruction {
  op: number;
  /** Of a block. */
  body?: Instruction[];
  result?: number;
  /** Of a branch. */
  targets?: Scope[];
  callee?: WasmFunction;
  /** Of an indirect call. */
  signature?: Signature;
  /** Marks a call that deals with every mode but UNWINDING itself; see resumable.ts. */
  catches?: boolean;
  /** Of a variable. */
  index?: number;
  /** Any other immediates. */
  bytes?: Bytes;
}

export type Block = Instruction & Scope;
type Bytes = number[] | Uint8Array;

export interface WasmModule {
  functions: WasmFunction[];
  tableSection: Uint8Array;
  globals: { type: number; mutable: number; value: number }[];
  exports: ({ name: string; kind: number } & ({ callee: WasmFunction } | { index: number }))[];
  elements: { offset: number; functions: WasmFunction[] }[];
  data: { address: number; bytes: Uint8Array }[];
}

export const [I32, I64, F32, F64] = [0x7f, 0x7e, 0x7d, 0x7c];
const NO_RESULT = 0x40;

// biome-ignore format: a table
export const Op = {
  unreachable: 0x00, block: 0x02, loop: 0x03, if: 0x04, else: 0x05, end: 0x0b,
  br: 0x0c, brIf: 0x0d, brTable: 0x0e, return: 0x0f, call: 0x10, callIndirect: 0x11, drop: 0x1a, select: 0x1b,
  localGet: 0x20, localSet: 0x21, localTee: 0x22, globalGet: 0x23, globalSet: 0x24,
  firstLoad: 0x28, firstStore: 0x36, memorySize: 0x3f,
  i32Const: 0x41, i64Const: 0x42, f32Const: 0x43, f64Const: 0x44,
  eqz: 0x45, eq: 0x46, ne: 0x47, gtS: 0x4a, leU: 0x4d, add: 0x6a, sub: 0x6b, extended: 0xfc,
};
export const [MEMORY_COPY, MEMORY_FILL] = [10, 11];

// biome-ignore format: a table
const Section = { type: 1, import: 2, function: 3, table: 4, memory: 5, global: 6, export: 7, element: 9, code: 10, data: 11 };
export const ExportKind = { function: 0, table: 1, memory: 2, global: 3 };
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const NEVER_FALLS_THROUGH = new Set([Op.unreachable, Op.br, Op.brTable, Op.return]);

export function isBlock(instruction: Instruction): instruction is Block {
  return instruction.body !== undefined;
}

/** For what a valid module cannot lack. */
export function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("the WebAssembly module lacks something that it refers to");
  return value;
}

export function unsignedBytes(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsignedBytes(value >>> 7)];
}

export function signedBytes(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signedBytes(value >> 7)];
}

/** Every instruction of a body, however deep, outermost first. */
export function instructionsOf(body: Instruction[], all: Instruction[] = []): Instruction[] {
  for (const instruction of body) {
    all.push(instruction);
    if (instruction.body) instructionsOf(instruction.body, all);
  }
  return all;
}

class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  number(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : (byte & 0x7f) + this.number() * 0x80;
  }

  take(count: number): Uint8Array {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  /** The bytes of so many numbers, undecoded. */
  numbers(count: number): Uint8Array {
    let end = this.at;
    for (let left = count; left > 0; ) if (this.bytes[end++] < 0x80) left--;
    return this.take(end - this.at);
  }

  list<T>(readItem: (index: number) => T): T[] {
    return Array.from({ length: this.number() }, (_, index) => readItem(index));
  }

  /** Bytes that come after their count. */
  sized(): Uint8Array {
    return this.take(this.number());
  }

  /** Passes over a number that is always the same in this module, such as the kind of an import or the index of a table. */
  skip(): this {
    this.number();
    return this;
  }

  name(): string {
    return new TextDecoder().decode(this.sized());
  }

  /** An initialiser, which here is always one `i32.const` that is not negative. */
  constant(): number {
    const value = this.skip().number();
    this.skip();
    return value;
  }
}

export function readModule(bytes: Uint8Array): WasmModule {
  const file = new Reader(bytes.subarray(HEADER.length));
  const sections = new Map<number, Reader>();
  while (file.at < file.bytes.length) sections.set(file.byte(), new Reader(file.sized()));
  const each = <T>(id: number, readItem: (from: Reader, index: number) => T): T[] => {
    const section = present(sections.get(id));
    return section.list((index) => readItem(section, index));
  };

  const signatures = each(Section.type, (from) => ({ params: [...from.skip().sized()], results: [...from.sized()] }));
  const readFunction = (from: Reader): WasmFunction => ({ ...signatures[from.number()], locals: [], body: [] });
  const imported = each(Section.import, (from): WasmFunction => {
    const origin = { module: from.name(), name: from.name() };
    return { ...readFunction(from.skip()), origin };
  });
  const defined = each(Section.function, readFunction);
  const functions = [...imported, ...defined];
  each(Section.code, (from, index) => {
    const code = new Reader(from.sized());
    defined[index].locals = code.list(() => Array<number>(code.number()).fill(code.byte())).flat();
    defined[index].body = readBody(code, [defined[index]], functions, signatures);
  });
  return {
    functions,
    tableSection: present(sections.get(Section.table)).bytes,
    globals: each(Section.global, (from) => ({ type: from.byte(), mutable: from.byte(), value: from.constant() })),
    exports: each(Section.export, (from) => {
      const [name, kind, index] = [from.name(), from.byte(), from.number()];
      return kind === ExportKind.function ? { name, kind, callee: functions[index] } : { name, kind, index };
    }),
    elements: each(Section.element, (from) => ({
      offset: from.skip().constant(),
      functions: from.list(() => functions[from.number()]),
    })),
    data: each(Section.data, (from) => ({ address: from.skip().constant(), bytes: Uint8Array.from(from.sized()) })),
  };
}

/** Up to the matching `end`. Code that cannot be reached is left out. */
function readBody(code: Reader, blocks: Scope[], functions: WasmFunction[], signatures: Signature[]): Instruction[] {
  const body: Instruction[] = [];
  const target = (): Scope => blocks[blocks.length - 1 - code.number()];
  let reachable = true;
  for (let op = code.byte(); op !== Op.end; op = code.byte()) {
    const instruction: Instruction = { op };
    if (op >= Op.block && op <= Op.if) {
      const result = code.byte();
      if (result !== NO_RESULT) instruction.result = result;
      blocks.push(Object.assign(instruction, { body: [] }));
      instruction.body = readBody(code, blocks, functions, signatures);
      blocks.pop();
    } else if (op === Op.br || op === Op.brIf) instruction.targets = [target()];
    else if (op === Op.brTable) instruction.targets = [...code.list(target), target()];
    else if (op === Op.call) instruction.callee = functions[code.number()];
    else if (op === Op.callIndirect) {
      instruction.signature = signatures[code.number()];
      code.skip();
    } else if (op >= Op.localGet && op <= Op.globalSet) instruction.index = code.number();
    else if (op >= Op.firstLoad && op < Op.memorySize) instruction.bytes = code.numbers(2);
    else if (op >= Op.memorySize && op <= Op.i64Const) instruction.bytes = code.numbers(1);
    else if (op === Op.f32Const || op === Op.f64Const) instruction.bytes = code.take(op === Op.f32Const ? 4 : 8);
    else if (op === Op.extended) {
      instruction.bytes = code.numbers({ [MEMORY_COPY]: 3, [MEMORY_FILL]: 2 }[code.bytes[code.at]] ?? 1);
    }
    if (op === Op.else) reachable = true;
    if (reachable) body.push(instruction);
    if (NEVER_FALLS_THROUGH.has(op)) reachable = false;
  }
  return body;
}

/** `pages` is the memory's fixed size. */
export function writeModule(module: WasmModule, pages: number): Uint8Array<ArrayBuffer> {
  const { functions, tableSection, globals, exports, elements, data } = module;
  const [imported, defined] = [functions.filter(({ origin }) => origin), functions.filter(({ origin }) => !origin)];
  const indexes = new Map([...imported, ...defined].map((each, index) => [each, unsignedBytes(index)]));
  const indexOf = (each: WasmFunction): number[] => present(indexes.get(each));
  const sized = (bytes: Bytes): number[] =>
    unsignedBytes(bytes.length).concat(Array.isArray(bytes) ? bytes : Array.from(bytes));
  const list = <T>(items: T[], write: (item: T) => number[]): number[] =>
    unsignedBytes(items.length).concat(...items.map(write));
  const name = (text: string): number[] => sized(new TextEncoder().encode(text));
  const constant = (value: number): number[] => [Op.i32Const, ...signedBytes(value), Op.end];

  const signatures = new Map<string, Signature & { index: number }>();
  const signature = ({ params, results }: Signature): number[] => {
    const key = `${params}:${results}`;
    if (!signatures.has(key)) signatures.set(key, { index: signatures.size, params, results });
    return unsignedBytes(present(signatures.get(key)).index);
  };

  const writeBody = (owner: Scope, depths: Map<Scope, number>, out: number[]): number[] => {
    depths.set(owner, depths.size);
    for (const each of owner.body) {
      out.push(each.op);
      if (each.bytes) for (const byte of each.bytes) out.push(byte);
      else if (each.index !== undefined) out.push(...unsignedBytes(each.index));
      else if (each.callee) out.push(...indexOf(each.callee));
      else if (each.signature) out.push(...signature(each.signature), 0);
      else if (each.targets) {
        if (each.op === Op.brTable) out.push(...unsignedBytes(each.targets.length - 1));
        for (const target of each.targets) out.push(...unsignedBytes(depths.size - 1 - present(depths.get(target))));
      } else if (isBlock(each)) {
        out.push(each.result ?? NO_RESULT);
        writeBody(each, depths, out);
      }
    }
    depths.delete(owner);
    out.push(Op.end);
    return out;
  };
  const localsOf = (each: WasmFunction): number[] => list(each.locals, (type) => [1, type]);
  const importOf = (each: WasmFunction): number[] => {
    const origin = present(each.origin);
    return [...name(origin.module), ...name(origin.name), 0, ...signature(each)];
  };

  const sections: Record<string, Bytes> = {
    import: list(imported, importOf),
    function: list(defined, signature),
    table: tableSection,
    memory: [1, 1, ...unsignedBytes(pages), ...unsignedBytes(pages)],
    global: list(globals, ({ type, mutable, value }) => [type, mutable, ...constant(value)]),
    export: list(exports, (each) => [
      ...name(each.name),
      each.kind,
      ...("callee" in each ? indexOf(each.callee) : [each.index]),
    ]),
    element: list(elements, (each) => [0, ...constant(each.offset), ...list(each.functions, indexOf)]),
    code: list(defined, (each) => sized(writeBody(each, new Map(), localsOf(each)))),
    data: list(data, ({ address, bytes }) => [0, ...constant(address)].concat(sized(bytes))),
    // Last, when all of the signatures have been met.
    type: list([...signatures.values()], ({ params, results }) => [0x60, ...sized(params), ...sized(results)]),
  };
  return Uint8Array.from(
    HEADER.concat(...Object.entries(Section).map(([key, id]) => [id].concat(sized(sections[key])))),
  );
}
