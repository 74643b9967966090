import { hex } from "../support/numerals.ts";
import { calculate, passes, toSigned } from "./arithmetic.ts";
import { A, EX, I, IA, J, LITERAL, PC, REGISTERS, SP } from "./cells.ts";
import { commandOf } from "./devices/device.ts";
import { type Decoded, Register, registerLabel } from "./encoding.ts";
import { type InstructionInfo, Op } from "./instructions.ts";
import type { Preview, Processor } from "./processor.ts";
import type { Wiring } from "./wiring.ts";

type Next = Decoded & Preview;

/** What the next instruction will do, with the real values: "A = 5 + 3 = 8, EX = 0". */
export function explain(wiring: Wiring): string {
  const { processor } = wiring;
  const next: Next = { ...processor.decodeNext(), ...processor.preview() };
  const { info, b, a } = next;
  if (!info) return `${hex(processor.cells[processor.cells[PC]], 4)} is not an instruction`;
  if (info.shape === "special") return explainSpecial(wiring, info, next);
  if (info.shape === "store") return explainStore(processor, info, next);
  const outcome = passes(info.op, b, a) ? "true, so the next instruction runs" : "false, so the next one is skipped";
  return `${show(b, info)} ${info.symbol} ${show(a, info)} is ${outcome}`;
}

function explainStore(processor: Processor, info: InstructionInfo, next: Next): string {
  const { cells, version } = processor;
  const { targetCell, sourceCell, b, a } = next;
  const wide = calculate(info.op, b, a, cells[EX]);
  const result = wide & 0xffff;
  const steps = [nameOf(processor, targetCell)];
  if (info.symbol) {
    const carry = info.op === Op.ADX ? ` + ${show(cells[EX])}` : info.op === Op.SBX ? ` + ${toSigned(cells[EX])}` : "";
    steps.push(`${show(b, info)} ${info.symbol} ${show(a, info)}${carry}`);
  } else if (sourceCell < LITERAL) steps.push(nameOf(processor, sourceCell));
  steps.push(targetCell === PC ? hex(result, 4) : show(result, info));

  const effects = [steps.join(" = ")];
  if (info.setsEx && targetCell !== EX) effects.push(`${registerLabel(version, Register.EX)} = ${show(wide >>> 16)}`);
  if (info.op === Op.STI || info.op === Op.STD) {
    for (const cell of [I, J]) {
      const before = cell === targetCell ? result : cells[cell];
      effects.push(`${nameOf(processor, cell)} = ${show((before + (info.op === Op.STI ? 1 : -1)) & 0xffff)}`);
    }
  }
  return effects.join(", ");
}

function explainSpecial({ processor, devices }: Wiring, info: InstructionInfo, next: Next): string {
  const { cells } = processor;
  const { source, sourceCell, a, size } = next;
  switch (info.op) {
    case Op.JSR:
      return `push ${hex((cells[PC] + size) & 0xffff, 4)}, PC = ${hex(a, 4)}`;
    case Op.INT:
      return `raise an interrupt with message ${show(a)}${cells[IA] === 0 ? "; IA is 0, so nothing handles it" : ""}`;
    case Op.IAG:
      return `${nameOf(processor, sourceCell)} = IA = ${hex(cells[IA], 4)}`;
    case Op.IAS:
      return `IA = ${hex(a, 4)}`;
    case Op.RFI: {
      const top = cells[SP] + (source.mode === "pop" ? 1 : 0);
      return `stop queueing, A = ${show(cells[top & 0xffff])}, PC = ${hex(cells[(top + 1) & 0xffff], 4)}`;
    }
    case Op.IAQ:
      return a === 0 ? "let interrupts through" : "hold interrupts in the queue";
    case Op.HWN:
      return `${nameOf(processor, sourceCell)} = ${devices.length} devices`;
  }
  const device = devices.at(a);
  if (!device) return `there is no device ${a}, so nothing happens`;
  if (info.op === Op.HWQ) return `describe device ${a}, the ${device.name}: id ${hex(device.id, 8)}`;
  return `${device.name} command ${cells[A]}: ${commandOf(device, cells[A])?.name ?? "unknown, so nothing happens"}`;
}

function nameOf({ version }: Processor, cell: number): string {
  if (cell >= LITERAL) return "(discarded)";
  return cell < REGISTERS ? `[${hex(cell, 4)}]` : registerLabel(version, cell - REGISTERS);
}

/** Small numbers read best in decimal; large ones are nearly always addresses or bit patterns. */
function show(word: number, info?: InstructionInfo): string {
  if (info?.signed) return String(toSigned(word));
  return word < (info?.category === "logic" ? 16 : 0x1000) ? String(word) : hex(word, 4);
}
