// Follows a tape's BASIC loader, where it is a plain run of statements, so that the tape can start without BASIC.
import { type Item, keyword, PROGRAM_START, statementsOf, takeNumber } from "./basic.ts";
import { wordAt } from "./reader.ts";
import { DATA_FLAG, HEADER_FLAG, TYPE_CODE, TYPE_PROGRAM } from "./tap.ts";
import { type CodeBlock, type LoadPlan, RAM_START, SCREEN_SIZE, type Tape } from "./types.ts";

interface TapeFile extends CodeBlock {
  type: number;
  /** A program's length without its variables. */
  extra: number;
  nextBlock: number;
}

const NO_AUTOSTART = 0x8000;
const WHITE_PAPER = 0x38;
const DEFAULT_CLEAR = 0xff57;
const STACK_ROOM = 0xf0;
/** The shift and mask of each colour in an attribute. */
const COLOURS = new Map<Item, readonly [number, number]>([
  [keyword("INK"), [0, 7]],
  [keyword("PAPER"), [3, 7]],
  [keyword("BRIGHT"), [6, 1]],
  [keyword("FLASH"), [7, 1]],
]);
/** Leaving these out changes nothing that the code relies on. */
const COSMETIC = new Set<Item>(
  (["CLS", "PRINT", "PAUSE", "BEEP", "OVER", "INVERSE", "OUT", "RANDOMIZE", "LET"] as const).map(keyword),
);

function filesOn(tape: Tape): TapeFile[] {
  const files: TapeFile[] = [];
  let header: Uint8Array | undefined;
  tape.forEach((block, index) => {
    if (block.kind !== "data" || !block.standard) return;
    const { bytes } = block;
    if (header && bytes[0] === DATA_FLAG && bytes.length >= wordAt(header, 12) + 2) {
      const payload = bytes.subarray(1, wordAt(header, 12) + 1);
      files.push({
        type: header[1],
        address: wordAt(header, 14),
        extra: wordAt(header, 16),
        bytes: payload,
        nextBlock: index + 1,
      });
    }
    header = bytes[0] === HEADER_FLAG && bytes.length === 19 ? bytes : undefined;
  });
  return files;
}

/** The files that were saved with CODE, at the addresses that their headers give. */
export function codeOn(tape: Tape): CodeBlock[] {
  return filesOn(tape).filter(({ type }) => type === TYPE_CODE);
}

/** Undefined if the tape needs real BASIC. */
export function planLoad(tape: Tape): LoadPlan | undefined {
  const files = filesOn(tape);
  const first = files.findIndex(({ type }) => type === TYPE_PROGRAM);
  if (first >= 0) return followLoader(files[first], files.slice(first + 1));
  const code = files.filter(({ type }) => type === TYPE_CODE);
  const main = code.findLast(({ address }) => address >= RAM_START + SCREEN_SIZE);
  if (!main) return undefined;
  const blocks = code.map(({ address, bytes }) => ({ address, bytes }));
  const clear = blocks.reduce(
    (top, { address }) => (address > PROGRAM_START + STACK_ROOM ? Math.min(top, address - 1) : top),
    DEFAULT_CLEAR,
  );
  return { entry: main.address, clear, blocks, nextBlock: code[code.length - 1].nextBlock };
}

function takeAddress(items: Item[], vars?: number): number | undefined {
  const number = Math.round(takeNumber(items, vars));
  return number >= 0 && number <= 0xffff ? number : undefined;
}

function followLoader(program: TapeFile, files: TapeFile[]): LoadPlan | undefined {
  const plan: LoadPlan = {
    entry: 0,
    blocks: [{ address: PROGRAM_START, bytes: program.bytes }],
    nextBlock: program.nextBlock,
  };
  const statements = [
    ...statementsOf(program.bytes.subarray(0, program.extra), program.address < NO_AUTOSTART ? program.address : 0),
  ];
  for (const [index, items] of statements.entries()) {
    const usr = items.indexOf(keyword("USR"));
    if (usr > 0) {
      const entry = takeAddress(items.slice(usr + 1), PROGRAM_START + program.extra);
      // A call that comes back for more loading, such as a picture's unpacker, needs BASIC to go on.
      const loadsMore = statements[index + 1]?.[0] === keyword("LOAD") && files.length > 0;
      return entry === undefined || loadsMore ? undefined : { ...plan, entry };
    }
    if (!apply(plan, items, files)) return undefined;
  }
  return undefined;
}

/** False if the statement needs real BASIC. */
function apply(plan: LoadPlan, [command, ...items]: Item[], files: TapeFile[]): boolean {
  const colour = COLOURS.get(command);
  if (command === keyword("LOAD")) return load(plan, items, files);
  if (command === keyword("CLEAR")) plan.clear = takeAddress(items) ?? plan.clear;
  else if (command === keyword("BORDER")) plan.border = (takeAddress(items) ?? 7) & 7;
  else if (command === keyword("POKE")) {
    const address = takeAddress(items);
    const value = takeAddress(items.slice(1));
    if (address === undefined || value === undefined) return false;
    plan.blocks.push({ address, bytes: Uint8Array.of(value) });
  } else if (colour) {
    const [shift, mask] = colour;
    const value = takeAddress(items) ?? mask + 1;
    if (value <= mask) plan.attribute = ((plan.attribute ?? WHITE_PAPER) & ~(mask << shift)) | (value << shift);
  } else return COSMETIC.has(command);
  return true;
}

function load(plan: LoadPlan, [, kind, ...items]: Item[], files: TapeFile[]): boolean {
  if (kind !== keyword("CODE") && kind !== keyword("SCREEN$")) return false;
  const file = files.splice(0, files.findIndex(({ type }) => type === TYPE_CODE) + 1).at(-1);
  if (!file) return false;
  const address = kind === keyword("SCREEN$") ? RAM_START : items.length > 0 ? takeAddress(items) : file.address;
  if (address === undefined) return false;
  plan.blocks.push({ address, bytes: file.bytes });
  plan.nextBlock = file.nextBlock;
  return true;
}
