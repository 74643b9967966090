/** `retrobench rars`: what is RARS's own. Grading scripts match its words, so they are kept to the letter. */
import type { Fault } from "../../../cores/machine.ts";
import { floatText } from "../../../cores/mars/java/print.ts";
import { layoutOf } from "../../../cores/riscv/dialects.ts";
import { readField } from "../../../cores/riscv/isa/fields.ts";
import { Csr, FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS } from "../../../cores/riscv/isa/registers.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import { UsageError } from "../../errors.ts";
import type { NumberFormat, ShownRegister } from "./options.ts";
import { addressText, badInputText, exceptionLine, syscallText, wordAt, wordText } from "./report.ts";
import type { Simulator } from "./simulator.ts";
import { standIn } from "./stand-in.ts";

const EBREAK = 0x00100073;

const RARS: Simulator = {
  name: "RARS",
  machine: "riscv",
  banner: "RARS 1.6  Copyright 2003-2019 Pete Sanderson and Kenneth Vollmar\n",
  usage: `Usage: retrobench rars [OPTIONS] FILE... [pa ARGUMENT...]

Stands in for \`java -jar rars.jar\` in grading scripts, with RARS 1.6's options, output and exit codes.`,
  ownHelp: "  t0, x5, fa0       print a register at the end",
  ownSwitches: ["rv64"],
  ownOptions(switches) {
    if (switches.has("rv64")) throw new UsageError("`rv64` asks for 64-bit RISC-V, and this machine has 32 bits");
    return { dialect: "rars" };
  },
  layoutOf: (layout) => layoutOf({ dialect: "rars", layout }),
  registerNamed: (word) =>
    REGISTER_NUMBERS.has(word) || FLOAT_REGISTER_NUMBERS.has(word) || Object.hasOwn(Csr, word)
      ? { label: word, name: word }
      : undefined,
  registerLine,
  exitServices: [10, 93],
  closingServices: [1, 2, 3, 4, 11, 34, 35, 36],
  breakWord: EBREAK,
  // The exit ecall never completes.
  count: (emulator) => (ending) => emulator.register("cycle") - Number(ending === "exit"),
  faultReport: (emulator, fault) => `${faultLine(emulator, fault)}\nSimulation terminated due to errors.`,
  farewells: { exit: "by calling exit", "dropped off": "by dropping off the bottom." },
  blankLine: false,
};

/** Returns the exit code. */
export function rars(args: string[]): Promise<number> {
  return standIn(RARS, args);
}

/** Under `b`, RARS leaves out the integer registers altogether, and still names the CSRs. */
function registerLine(
  emulator: Emulator,
  { label, name }: ShownRegister,
  format: NumberFormat,
  brief: boolean,
): string | undefined {
  if (brief && REGISTER_NUMBERS.has(name)) return undefined;
  const word = emulator.register(name);
  const isFloat = FLOAT_REGISTER_NUMBERS.has(name);
  const [float] = new Float32Array(Uint32Array.of(word).buffer);
  const text = isFloat && format === "dec" ? floatText(float) : wordText(word, format);
  return brief && isFloat ? text : `${label}\t${text}`;
}

function faultLine(emulator: Emulator, fault: Fault): string {
  if (fault.kind === "bad-pc")
    return `Error in : Instruction load ${emulator.cpu.pc % 4 ? "alignment" : "access"} error\n`;
  if (fault.kind === "no-handler")
    return "Error in : Interrupt handler was not supplied, but interrupt enable was high\n";
  return exceptionLine(emulator, fault, faultText(emulator, fault));
}

function faultText(emulator: Emulator, { kind, message }: Fault): string {
  // An ecall can fail at an address too.
  const [, action, address] = /^cannot (load|store) .*?(0x[\da-f]{8})/.exec(message) ?? [];
  if (address) return addressText(action === "load", message, (size) => misalignedText(action, size)) + address;
  if (message.includes("no more input")) return badInputText(emulator.register("a7"));
  if (kind === "syscall") return syscallText(emulator.register("a7") | 0, emulator.register("a0") | 0, message);
  if (message.includes("can only be read")) return "Attempt to write to read-only CSR";
  if (message.includes("no CSR")) return "Attempt to access unavailable CSR";
  if (!message.includes("rounding mode")) return message;
  const mode = readField("rounding", wordAt(emulator, emulator.cpu.pc));
  return `Invalid rounding mode. RM = ${mode} and frm = ${emulator.register("frm")}`;
}

function misalignedText(action: string, size: number): string {
  if (size === 2) return `${action === "load" ? "Load" : "store"} address not aligned on halfword boundary `;
  return `${action === "load" ? "Load" : "Store"} address not aligned to word boundary `;
}
