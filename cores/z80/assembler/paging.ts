// The directives that choose a device and move its pages.
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { Cursor, type Line } from "../../asm/tokens.ts";
import { Device, type Overrun, SLOT_SIZE, SLOTS, slotOf } from "./banks.ts";
import { type Context, MEMORY_SIZE, operandsOf, type Statement } from "./context.ts";

export function chooseDevice(context: Context, statement: Statement): void {
  const [[name] = [], ramTop] = operandsOf(statement, 0);
  if (!name || /^none$/i.test(name.text)) return;
  const is48K = /^(?:zxspectrum48|noslot64k)$/i.test(name.text);
  const model = !is48K && /^zxspectrum\d+$/i.test(name.text) ? 128 : 48;
  if (!is48K && !/^zxspectrum128$/i.test(name.text)) {
    context.pass.diagnostics.warn(name, `this is written for ${name.text}, and runs here on a ${model}K Spectrum`);
  }
  if (context.device?.model === model) return;
  context.pass.sources.charge(1000, name);
  context.device = new Device(model, ramTop !== undefined && context.value(ramTop, name).number === -1);
}

/** Undefined, with a warning, if the source has named none. */
function deviceFor({ device, pass }: Context, place: Place): Device | undefined {
  if (!device) pass.diagnostics.warn(place, "the page is ignored", "put `device zxspectrum128` above this line");
  return device;
}

/** A slot is given by its number or by its address. */
function slotNumbered(number: number, place: Place): number {
  if (number >= 0 && number < SLOTS) return number;
  if (number > 0 && number < MEMORY_SIZE && number % SLOT_SIZE === 0) return slotOf(number);
  throw new SourceError(place, `a slot is a number from 0 to 3, or the address at which one begins, not ${number}`);
}

export function chooseSlot(context: Context, statement: Statement): void {
  const { word } = statement;
  const device = deviceFor(context, word);
  if (device) device.slot = slotNumbered(context.value(operandsOf(statement, 1, 1)[0], word).number, word);
}

export function choosePage(context: Context, page: Line, place: Place): void {
  const device = deviceFor(context, place);
  device?.map(device.slot, context.value(page, place).number, place);
}

/** `mmu first [last] [e|w|n], page`. A third operand is an `org`, which is left to the caller. */
export function mapSlots(context: Context, statement: Statement): void {
  const { word } = statement;
  const device = deviceFor(context, word);
  if (!device) return;
  const [slots, page] = operandsOf(statement, 2, 3);
  const letter = slots.at(-1)?.text.toLowerCase() ?? "";
  const overrun = slots.length > 1 && /^[ewn]$/.test(letter) ? (letter as Overrun) : undefined;
  const cursor = new Cursor(overrun ? slots.slice(0, -1) : slots, word);
  const first = slotNumbered(context.arithmetic.next(cursor).number, word);
  const last = cursor.done ? first : slotNumbered(context.arithmetic.next(cursor).number, word);
  cursor.expectEnd();
  const { number } = context.value(page, word);
  for (let slot = first; slot <= last; slot++) {
    device.map(slot, number + slot - first, word);
    device.overruns[slot] = overrun;
  }
}
