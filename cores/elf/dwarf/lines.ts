/** Runs a unit's program in `.debug_line`, which says what line each instruction came from. */
import { pathBeside } from "../../support/files.ts";
import { type Cursor, Unreadable } from "../cursor.ts";
import { Attribute, numberOf, textOf, type Unit } from "./entries.ts";

/** The code from `address` up to `end`. It is empty where several lines share an address. */
export interface Row {
  address: number;
  end: number;
  /** An index in the table's `paths`. */
  file: number;
  line: number;
  endsPrologue: boolean;
}

// biome-ignore format: a plain list
const Op = {
  extended: 0, copy: 1, advancePc: 2, advanceLine: 3, setFile: 4, constantAddPc: 8, fixedAdvancePc: 9, endPrologue: 10,
} as const;
const Extended = { endSequence: 1, setAddress: 2 } as const;
const Content = { path: 1, folder: 2 } as const;
const ROW_COST = 8;

export class LineTable {
  /** As they were on the computer that compiled them. */
  readonly paths: string[] = [];
  private readonly program: Cursor | undefined;
  private instructionBytes = 1;
  private lineBase = 0;
  private lineRange = 1;
  /** How many operands each standard opcode has. The opcodes after them are the special ones. */
  private operandCounts: number[] = [];

  constructor(unit: Unit) {
    const offset = numberOf(unit.root, Attribute.lines);
    if (offset === undefined) return;
    const section = unit.dwarf.section("line", offset);
    this.program = section.part(section.word());
    const version = this.program.unsigned(2);
    if (version >= 5) this.program.skip(2);
    const header = this.program.part(this.program.word());
    this.instructionBytes = header.byte();
    header.skip(version >= 4 ? 2 : 1);
    this.lineBase = header.signed(1);
    this.lineRange = header.byte();
    if (this.lineRange === 0) throw new Unreadable("has a damaged table of lines");
    this.operandCounts = Array.from({ length: header.byte() }, (_, opcode) => (opcode > 0 ? header.byte() : 0));

    const home = textOf(unit.root, Attribute.folder) ?? ".";
    const [folders, files] = version >= 5 ? [readNames(header, unit), readNames(header, unit)] : readOldNames(header);
    for (const { name, folder } of files) {
      const path = pathBeside(`${pathBeside(`${home}/`, folders[folder]?.name ?? ".") || "."}/`, name);
      header.allowance.spend(path.length + ROW_COST);
      this.paths.push(path);
    }
  }

  /** Each sequence is one unbroken stretch of code, in address order. */
  sequences(): Row[][] {
    const program = this.program?.from(this.program.at);
    const { operandCounts, lineRange, instructionBytes } = this;
    const sequences: Row[][] = [];
    const fresh = (): Row => ({ address: 0, end: 0, file: 1, line: 1, endsPrologue: false });
    let [state, rows] = [fresh(), [] as Row[]];
    const endLastRow = (): void => {
      const last = rows.at(-1);
      if (last) last.end = Math.max(last.address, state.address);
    };
    const addRow = (): void => {
      program?.allowance.spend(ROW_COST);
      endLastRow();
      rows.push({ ...state });
      state.endsPrologue = false;
    };
    const advanceAs = (opcode: number): void => {
      state.address += instructionBytes * Math.floor((opcode - operandCounts.length) / lineRange);
    };
    while (program && !program.done) {
      const opcode = program.byte();
      if (opcode >= operandCounts.length) {
        advanceAs(opcode);
        state.line += this.lineBase + ((opcode - operandCounts.length) % lineRange);
        addRow();
      } else if (opcode === Op.extended) {
        const body = program.part(program.varying());
        const extended = body.byte();
        if (extended === Extended.setAddress) state.address = body.word();
        if (extended !== Extended.endSequence) continue;
        endLastRow();
        if (rows.length > 0) sequences.push(rows);
        [state, rows] = [fresh(), []];
      } else if (opcode === Op.copy) addRow();
      else if (opcode === Op.advancePc) state.address += instructionBytes * program.varying();
      else if (opcode === Op.advanceLine) state.line += program.varying(true);
      else if (opcode === Op.setFile) state.file = program.varying();
      else if (opcode === Op.constantAddPc) advanceAs(255);
      else if (opcode === Op.fixedAdvancePc) state.address += program.unsigned(2);
      else if (opcode === Op.endPrologue) state.endsPrologue = true;
      else for (let left = operandCounts[opcode]; left > 0; left--) program.varying();
    }
    return sequences;
  }
}

interface Name {
  name: string;
  folder: number;
}

/** In DWARF 5, a list of folders or files begins with the layout of its items. */
function readNames(header: Cursor, unit: Unit): Name[] {
  const layout = Array.from({ length: header.byte() }, () => ({ content: header.varying(), form: header.varying() }));
  const names: Name[] = [];
  for (let left = header.varying(); left > 0; left--) {
    header.allowance.spend(ROW_COST + layout.length);
    const item = { name: "", folder: 0 };
    for (const { content, form } of layout) {
      const value = unit.readValue(header, form);
      if (content === Content.path) item.name = unit.text(value) ?? "";
      if (content === Content.folder && value.kind === "number") item.folder = value.number;
    }
    names.push(item);
  }
  return names;
}

/** Before DWARF 5, both lists count from 1. */
function readOldNames(header: Cursor): [folders: Name[], files: Name[]] {
  const [folders, files] = [[{ name: ".", folder: 0 }], [{ name: "", folder: 0 }]];
  for (let name = header.string(); name; name = header.string()) folders.push({ name, folder: 0 });
  for (let name = header.string(); name; name = header.string()) {
    const [folder, _time, _size] = [header.varying(), header.varying(), header.varying()];
    files.push({ name, folder });
  }
  return [folders, files];
}
