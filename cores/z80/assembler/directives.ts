// Directives that do their work at once. Those that govern other lines are in blocks.ts and structs.ts.
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import type { SymbolKind } from "../../asm/symbols.ts";
import { Cursor, type Line, type Token, textOf } from "../../asm/tokens.ts";
import { LIMITS } from "../../limits.ts";
import { bytesOf } from "../../support/files.ts";
import { slotOf } from "./banks.ts";
import { type Context, type Directive, MEMORY_SIZE, nameAfter, operandsOf, type Statement } from "./context.ts";
import { chooseDevice, choosePage, chooseSlot, mapSlots } from "./paging.ts";
import { textItems } from "./rewriting.ts";
import { stringBytes } from "./strings.ts";

/** Low byte first. Both assemblers cut a value that is too big, so that is only a warning. */
export function valueBytes(context: Context, tokens: Line, place: Place, width: number): number[] {
  const { number, known } = context.value(tokens, place);
  if (known && !context.fitsIn(width * 8, number)) {
    const message = `${number} does not fit in ${width * 8} bits, so only its low bits are kept`;
    context.pass.diagnostics.warn(tokens[0], message);
  }
  const bytes: number[] = [];
  for (let at = 0; at < width; at++) bytes.push((number >> (at * 8)) & 0xff);
  return bytes;
}

const isText = (tokens: Line): boolean => tokens.length === 1 && tokens[0].kind === "string";

export function itemBytes(context: Context, tokens: Line, place: Place): number[] {
  return isText(tokens) ? stringBytes(context, tokens[0]) : valueBytes(context, tokens, place, 1);
}

/** A comma at the end of a list is let through. */
function listItems(statement: Statement): Token[][] {
  const items = operandsOf(statement, 1);
  return items.at(-1)?.length === 0 ? items.slice(0, -1) : items;
}

function data(item: typeof itemBytes, ending: number[] = []): Directive["run"] {
  return (context, statement) => {
    const bytes: number[] = [];
    for (const tokens of listItems(statement))
      for (const byte of item(context, tokens, statement.word)) bytes.push(byte);
    context.emit(bytes.concat(ending), "data", statement.word);
  };
}

const numbers = (width: number): Directive["run"] =>
  data((context, tokens, place) => valueBytes(context, tokens, place, width));

function markedText(context: Context, tokens: Line, place: Place): number[] {
  return marked(tokens, itemBytes(context, tokens, place));
}

/** Sets bit 7 of a string's last byte, to mark its end. */
function marked(tokens: Line, bytes: number[]): number[] {
  if (isText(tokens) && bytes.length > 0) bytes[bytes.length - 1] |= 0x80;
  return bytes;
}

/** `abyte 1 "ab"` adds 1 to each byte. */
function offsetData(marks: boolean, ending: number[] = []): Directive["run"] {
  return (context, statement) => {
    const cursor = new Cursor(statement.args, statement.word);
    const { number } = context.arithmetic.next(cursor);
    cursor.accept(",");
    const add: typeof itemBytes = (_context, tokens, place) => {
      const bytes = itemBytes(context, tokens, place).map((byte) => (byte + number) & 0xff);
      return marks ? marked(tokens, bytes) : bytes;
    };
    data(add, ending)(context, { ...statement, args: cursor.rest() });
  };
}

/** The characters of an operand, without quotes or spaces. */
function bareText(tokens: Line): string {
  return textOf(tokens).replace(/["'\s]/g, "");
}

function hexBytes(_context: Context, tokens: Line, place: Place): number[] {
  const digits = bareText(tokens);
  if (digits.length % 2 || /[^\da-f]/i.test(digits))
    throw new SourceError(tokens[0] ?? place, "expected pairs of hexadecimal digits");
  return (digits.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
}

function pictureBytes(_context: Context, tokens: Line, place: Place): number[] {
  const pixels = bareText(tokens);
  if (pixels.length % 8)
    throw new SourceError(tokens[0] ?? place, `the number of pixels must be a multiple of 8, not ${pixels.length}`);
  return (pixels.match(/.{8}/g) ?? []).map((row) =>
    Number.parseInt(row.replace(/[^-._]/g, "1").replace(/[^1]/g, "0"), 2),
  );
}

function fill(context: Context, size: number, value: Line | undefined, place: Place): void {
  context.emit(new Uint8Array(size).fill(value ? valueBytes(context, value, place, 1)[0] : 0), "data", place);
}

function reserve(context: Context, statement: Statement): void {
  const [size, value] = operandsOf(statement, 1, 2);
  fill(context, context.bounded(size, statement.word, "the size", 0, MEMORY_SIZE), value, statement.word);
}

function align(context: Context, statement: Statement): void {
  const [size, value] = operandsOf(statement, 0, 2);
  const boundary = size ? context.bounded(size, statement.word, "the boundary", 1, MEMORY_SIZE / 2) : 4;
  if (boundary & (boundary - 1)) throw new SourceError(size[0], `the boundary must be a power of two, not ${boundary}`);
  fill(context, -context.address & (boundary - 1), value, statement.word);
}

function addressIn(context: Context, statement: Statement): number {
  return context.bounded(operandsOf(statement, 1, 2)[0], statement.word, "the address", 0, MEMORY_SIZE - 1);
}

function moveTo(context: Context, address: number): void {
  context.names.endExtents(context.address);
  if (context.displacement === undefined) context.position = address;
  else context.displacement = address - context.position;
}

function setOrigin(context: Context, statement: Statement): void {
  const { device, pass } = context;
  const address = addressIn(context, statement);
  const page = operandsOf(statement, 1, 2)[1];
  moveTo(context, address);
  if (page) choosePage(context, page, statement.word);
  if (page && device && slotOf(address) !== device.slot) {
    const hint = `put \`slot ${slotOf(address)}\` above this line`;
    pass.diagnostics.warn(page[0], `the page goes into slot ${device.slot}, but the address is not there`, hint);
  }
  if (statement.label) context.defineLabel(statement.label);
}

function mapMemory(context: Context, statement: Statement): void {
  mapSlots(context, statement);
  const address = operandsOf(statement, 2, 3)[2];
  if (address) moveTo(context, context.bounded(address, statement.word, "the address", 0, MEMORY_SIZE - 1));
}

function setEntry(context: Context, statement: Statement): void {
  context.entry = addressIn(context, statement);
  context.entryWord = statement.word;
}

function beginDisplacement(context: Context, statement: Statement): void {
  context.displacement = addressIn(context, statement) - context.position;
}

function endDisplacement(context: Context, statement: Statement): void {
  const { word, args } = statement;
  // In Devpac listings `ent` with an address names the entry point.
  if (args.length > 0) setEntry(context, statement);
  else if (context.displacement !== undefined) context.displacement = undefined;
  else throw new SourceError(word, `\`${word.text}\` has no \`disp\` before it`);
}

/** A `+` after the directive's name lets it replace or add to what is there. */
function afterPlus(statement: Statement): [plus: boolean, name: string, rest: Line] {
  const plus = statement.args[0]?.text === "+";
  const args = statement.args.slice(plus ? 1 : 0);
  return [plus, nameAfter({ ...statement, args }).text, args.slice(1)];
}

function defineArray({ defines, pass }: Context, statement: Statement): void {
  const [plus, name, rest] = afterPlus(statement);
  const items = (plus && defines.arrays.get(name)) || [];
  for (const item of textItems(rest)) items.push(defines.apply(item));
  pass.sources.chargeFor(rest, statement.word);
  defines.arrays.set(name, items);
}

function setOptions(context: Context, { args }: Statement): void {
  const text = textOf(args);
  const resets = /\breset\b/.test(text);
  context.explicitAccumulator = /--syntax=\w*a/.test(text) || (context.explicitAccumulator && !resets);
  if (resets) context.replacesParts = context.dialect === "sjasmplus";
  if (/--syntax=\w*s/.test(text)) context.replacesParts = false;
}

function assign(kind: SymbolKind): Directive["run"] {
  return (context, statement) => {
    const { label, word } = statement;
    if (!label)
      throw new SourceError(word, `\`${word.text}\` needs a name before it`, `write \`width ${word.text} 32\``);
    context.names.define(label, kind, context.value(operandsOf(statement, 1, 1)[0], word));
  };
}

function unquoted(tokens: Line): string {
  return textOf(tokens).replace(/^["'<]|["'>]$/g, "");
}

/** A Hobeta file is one file of a TR-DOS disk, behind a header that has its length. */
function hobetaPayload(bytes: Uint8Array): Uint8Array {
  return bytes.subarray(17, 17 + (bytes[11] | (bytes[12] << 8)));
}

function includeBinary(context: Context, statement: Statement): void {
  const { word } = statement;
  const [name, offset, length] = operandsOf(statement, 1, 3);
  let bytes = bytesOf(context.pass.sources.read(unquoted(name), name[0] ?? word));
  context.pass.sources.charge(bytes.length >> 6, word);
  if (/inchob$/i.test(word.text)) bytes = hobetaPayload(bytes);
  // A negative offset or length counts from the end.
  const within = (tokens: Line, what: string): number =>
    context.bounded(tokens, word, what, -bytes.length, bytes.length);
  if (offset?.length) bytes = bytes.subarray(within(offset, "the offset"));
  if (length) bytes = bytes.subarray(0, within(length, "the length"));
  context.emit(bytes, "data", word);
}

function assert(context: Context, statement: Statement): void {
  const [condition, message] = operandsOf(statement, 1);
  const { number, known } = context.condition(condition, statement.word);
  if (known && number === 0) {
    throw new SourceError(condition[0], `the assertion \`${textOf(condition)}\` fails`, message && unquoted(message));
  }
}

/** `savesna "game.sna",start` and `savetap "game.tap",start` say where the program starts. */
function noteEntry(context: Context, statement: Statement): void {
  const parts = operandsOf(statement, 1);
  if (parts.length > 2) return;
  context.savedPage ??= context.device?.pageAt(MEMORY_SIZE - 1);
  if (parts.length === 1 || context.entry !== undefined) return;
  context.entry = context.value(parts[1], statement.word).number & 0xffff;
  context.entryWord = statement.word;
}

function enterModule({ names }: Context, statement: Statement): void {
  if (names.modules.length >= LIMITS.nesting)
    throw new SourceError(statement.word, `modules nest more than ${LIMITS.nesting} deep`);
  names.modules.push(nameAfter(statement).text);
}

function directive(names: string, syntax: string, summary: string, run: Directive["run"]): Directive {
  return { names, syntax, summary, run };
}

const OUTPUT_WORDS =
  "output outend savebin savedev savehob savetrd savenex save3dos emptytap emptytrd tapout tapend labelslist cspectmap sldopt " +
  "bplist setbp setbreakpoint display export public encoding shellexec size fpos title list nolist aseg z80";

export const DIRECTIVES: readonly Directive[] = [
  directive("org", "address[,page]", "Assemble what follows at this address", setOrigin),
  directive("equ", "value", "Give the name before it a constant value", assign("constant")),
  directive("defl =", "value", "Give the name before it a value that may change further down", assign("variable")),
  directive("db defb defm dm byte", "value,...", "Bytes and text", data(itemBytes)),
  directive("dw defw word", "value,...", "16-bit words, low byte first", numbers(2)),
  directive("d24", "value,...", "24-bit numbers", numbers(3)),
  directive("dd defd dword", "value,...", "32-bit numbers", numbers(4)),
  directive("dz", "text,...", "Text with a zero after it", data(itemBytes, [0])),
  directive("dc", "text,...", "Text with bit 7 set in its last character", data(markedText)),
  directive("abyte", "offset value,...", "Bytes and text, with a number added to each byte", offsetData(false)),
  directive("abytec", "offset text,...", "As `abyte`, with bit 7 set in each text's last byte", offsetData(true)),
  directive("abytez", "offset text,...", "As `abyte`, with a zero after it", offsetData(false, [0])),
  directive("dh defh hex", '"0123ab"', "Bytes as hexadecimal digits", data(hexBytes)),
  directive("dg defg", "..####..", "Bytes as pixels: a dot, dash or underscore is 0", data(pictureBytes)),
  directive("ds defs block", "size[,fill]", "Reserve bytes", reserve),
  directive("align", "boundary[,fill]", "Pad to a multiple of a power of two", align),
  directive("incbin binary insert", '"file"[,offset[,length]]', "The bytes of a file", includeBinary),
  directive("inchob", '"file"[,offset[,length]]', "The bytes inside a Hobeta file", includeBinary),
  directive("include", '"file"', "Assemble another file here", ({ pass }, statement) => {
    const [name] = operandsOf(statement, 1, 1);
    pass.lines.include(unquoted(name), name[0]);
  }),
  directive("disp phase textarea", "address", "Assemble here code that will be moved to run there", beginDisplacement),
  directive("ent dephase unphase endt", "", "End a `disp`", endDisplacement),
  directive("end", "[start]", "End the source, and say where the program starts", (context, statement) => {
    context.pass.lines.end();
    if (statement.args.length > 0) setEntry(context, statement);
  }),
  directive("module", "name", "Put `name.` before the labels that follow", enterModule),
  directive("endmodule endmod", "", "End a `module`", ({ names }, { word }) => {
    if (names.modules.pop() === undefined) throw new SourceError(word, `\`${word.text}\` has no \`module\` before it`);
  }),
  directive("define", "name text", "Replace a name with text from here on", ({ defines }, statement) => {
    const [, name, text] = afterPlus(statement);
    defines.texts.set(name, text);
  }),
  directive(
    "defarray",
    "name text,...",
    "Make a list of texts: `name[0]` is the first, and `name[#]` the count",
    defineArray,
  ),
  directive("undefine", "name", "Forget a `define`", ({ defines }, statement) =>
    defines.forget(nameAfter(statement).text),
  ),
  directive("assert", "condition", "Fail unless the condition holds", assert),
  directive(".error", "text", "Fail with a message", (_context, { word, args }) => {
    throw new SourceError(word, unquoted(args) || "`.error` was reached");
  }),
  directive(".warning", "text", "Give a warning", ({ pass }, { word, args }) =>
    pass.diagnostics.warn(word, unquoted(args)),
  ),
  directive("savesna savetap", '"file",start', "Say where the program starts; no file is written", noteEntry),
  directive("device", "zxspectrum48|zxspectrum128", "Say which Spectrum the program is for", chooseDevice),
  directive("slot", "number", "Choose the 16K of addresses that `page` changes: 0 to 3", chooseSlot),
  directive("page", "number", "Assemble into this memory bank, in the current slot", (context, statement) =>
    choosePage(context, operandsOf(statement, 1, 1)[0], statement.word),
  ),
  directive("mmu", "slot [last] [e|w|n],page[,address]", "Put memory banks into slots", mapMemory),
  directive("opt", "options", "`--syntax=a` allows `sub a,b`, and `--syntax=s` replaces only whole names", setOptions),
  directive(OUTPUT_WORDS, "...", "Ignored, like other directives about output files and listings", () => {}),
];
