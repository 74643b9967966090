/** Rules about how a program does its work: `code` reads its instructions, and `ran` follows what it did. */

import type { MachineEvent } from "../../cores/events.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { decodeAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import type { Observer } from "../emulator/observers.ts";
import { UsageError, unknownName } from "../errors.ts";
import type { Expectations } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import type { Mismatch } from "./results.ts";
import type { ScenarioState } from "./state.ts";

/** What a program has done since power-on, or since the last `call` began. */
export class Trace implements Observer {
  readonly addresses = new Set<number>();
  /** The address of the first use, by number. */
  readonly syscalls = new Map<number, number>();
  /** By a procedure's address, the most calls of it that were in progress at once and then returned. */
  readonly nesting = new Map<number, number>();
  private readonly emulator: Emulator;
  /** The procedures in progress, outermost first, and how many times each is among them. */
  private procedures: number[] = [];
  private readonly active = new Map<number, number>();
  private depth = 0;
  private last = 0;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
  }

  /** The call that has just been entered is the first that it follows. */
  restart(): void {
    for (const each of [this.addresses, this.syscalls, this.nesting, this.active]) each.clear();
    this.procedures = [];
    this.depth = this.emulator.cpu.calls.depth - 1;
  }

  execute(address: number): void {
    this.addresses.add(address);
    this.last = address;
    this.followCalls();
  }

  event(event: MachineEvent): void {
    if (event.kind === "call" && !this.syscalls.has(event.number)) this.syscalls.set(event.number, this.last);
  }

  followCalls(): void {
    const { calls } = this.emulator.cpu;
    // A call that is used as a jump never returns by itself: it is abandoned along with others.
    const returned = calls.depth === this.depth - 1;
    for (; this.depth > calls.depth; this.depth--) {
      const procedure = this.procedures.pop();
      if (procedure === undefined) continue;
      const count = this.active.get(procedure) ?? 1;
      if (returned) this.nesting.set(procedure, Math.max(count, this.nesting.get(procedure) ?? 0));
      this.active.set(procedure, count - 1);
    }
    for (; this.depth < calls.depth; this.depth++) {
      const procedure = calls.innermostTarget;
      this.procedures.push(procedure);
      this.active.set(procedure, (this.active.get(procedure) ?? 0) + 1);
    }
  }
}

export function checkCode(state: ScenarioState, rules: NonNullable<Expectations["code"]>): Iterable<Mismatch> {
  const { cpu, program } = state.emulator;
  const addresses: number[] = [];
  for (const { address, size, kind } of program.sourceMap) {
    if (kind !== "code") continue;
    for (let at = address; at < address + size; at += decodeAt(cpu, at).size) addresses.push(at);
  }
  return checkInstructions(state, addresses, rules, "the program does not use");
}

export function* checkRan(state: ScenarioState, rules: NonNullable<Expectations["ran"]>): Generator<Mismatch> {
  const { emulator, trace } = state;
  if (!trace) throw new UsageError(`the ${emulator.machine.description.title} has no instructions to follow`);
  const addressOf = (label: string): number => emulator.addressOf(numberOf(label, emulator));
  yield* checkInstructions(state, trace.addresses, rules, "the program did not run");
  for (const number of asList(rules.syscalls)) {
    if (!trace.syscalls.has(number)) yield { message: `the program did not use syscall ${number}, but it must` };
  }
  for (const number of asList(rules.neverSyscalls)) {
    const address = trace.syscalls.get(number);
    if (address !== undefined)
      yield { message: `${placeOf(emulator, address)} uses syscall ${number}, which is not allowed` };
  }
  // A jump to a procedure, as the last thing that another one does, is a call too.
  for (const label of asList(rules.calls)) {
    if (!trace.addresses.has(addressOf(label))) yield { message: `\`${label}\` was not called, but it must be` };
  }
  for (const label of asList(rules.neverCalls)) {
    const isDefined = emulator.source.symbol(label) !== undefined;
    if (isDefined && trace.addresses.has(addressOf(label)))
      yield { message: `\`${label}\` was called, which is not allowed` };
  }

  const { recurses, depth = 2 } = rules;
  if (recurses === undefined) return;
  trace.followCalls();
  const counted = [...trace.nesting].filter(
    ([address]) => typeof recurses !== "string" || address === addressOf(recurses),
  );
  const [deepest, most] = counted.reduce((best, each) => (each[1] > best[1] ? each : best), [0, 0]);
  const name = `\`${typeof recurses === "string" ? recurses : emulator.source.describe(deepest)}\``;
  if (recurses === false) {
    if (most > 1) yield { message: `${name} called itself, but recursion is not allowed` };
  } else if (most < 2) {
    yield {
      message: `${recurses === true ? "no procedure called" : `${name} did not call`} itself, but the solution must be recursive`,
    };
  } else if (most < depth)
    yield { message: `${name} went only ${most} calls deep, but must go at least ${depth} deep` };
}

function* checkInstructions(
  state: ScenarioState,
  addresses: Iterable<number>,
  rules: NonNullable<Expectations["code"]>,
  lacks: string,
): Generator<Mismatch> {
  const { emulator } = state;
  const { cpu, source } = emulator;
  const { name: cpuName, instructions, lexer } = cpu.architecture;
  const known = new Set(instructions.map(({ name }) => name.toLowerCase()));
  const [uses, never] = [rules.uses, rules.never].map((names) => asList(names).map((name) => name.toLowerCase()));
  const unknown = [...uses, ...never].find((name) => !known.has(name));
  if (unknown !== undefined) throw unknownName(`the ${cpuName} has no instruction \`${unknown}\``, unknown, known);
  if (uses.length + never.length === 0) return;

  const seen = new Set<string>();
  for (const address of addresses) {
    const line = source.lineAt(address);
    if (!line || state.isProvided(line.file)) continue;
    const words = lexer.tokenize(line.text, line.file, line.line).map(({ text }) => text.toLowerCase());
    // A label may have the name of an instruction, as in `b: .word 0` and `:add`.
    const written = words.find(
      (word, at) => known.has(word) && words[at + 1] !== ":" && (at !== 1 || words[0] !== ":"),
    );
    const [assembled] = decodeAt(cpu, address).text.toLowerCase().split(" ");
    for (const name of [written ?? assembled, assembled]) {
      if (never.includes(name) && !seen.has(name)) {
        const use =
          written && name !== written ? `\`${written}\`, which assembles to \`${name}\`; that` : `\`${name}\`, which`;
        yield { message: `${placeOf(emulator, address)} uses ${use} is not allowed` };
      }
      seen.add(name);
    }
  }
  const missing = uses.filter((name) => !seen.has(name)).map((name) => `\`${name}\``);
  if (missing.length > 0) yield { message: `${lacks} ${listOf(missing, "or")}, but it must` };
}

function placeOf({ source }: Emulator, address: number): string {
  const span = source.spanAt(address);
  return span ? `line ${span.line} of ${span.file}` : source.describe(address);
}
