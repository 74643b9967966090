import type { GdbRegister } from "../../cores/gdb-target.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { attempt, UsageError } from "../errors.ts";
import { fromHex, hexNumbers, PACKET_SIZE, PacketReader, packet, toHex } from "./packets.ts";
import { describeTarget, gdbTargetOf, readRegister, writeRegister } from "./registers.ts";
import { type Move, POINT_KINDS, Runner, type Terminal } from "./runner.ts";

/** The connection to GDB. Its text has one character for each byte. */
export interface Link {
  send(text: string): void;
  close(): void;
}

const [OK, ERROR, UNSUPPORTED] = ["OK", "E01", ""];
const FEATURES = `PacketSize=${PACKET_SIZE.toString(16)};qXfer:features:read+;QStartNoAckMode+;ReverseStep+;ReverseContinue+`;
const READ_DESCRIPTION = "qXfer:features:read:target.xml:";
/** Each takes two digits. */
const BYTES_IN_PACKET = PACKET_SIZE / 2 - 1;

/** A program has no signal handlers, so the signal that `C` and `S` pass to it is dropped. */
const MOVES: readonly (readonly [RegExp, Move])[] = [
  [/^(c|C\w\w)$/, "continue"],
  [/^(s|S\w\w)$/, "step"],
  [/^bc$/, "reverse-continue"],
  [/^bs$/, "reverse-step"],
];

/** One GDB, debugging one run over the remote serial protocol. The emulator must keep its history. */
export class GdbSession {
  private readonly emulator: Emulator;
  private readonly link: Link;
  private readonly reader = new PacketReader();
  private readonly runner: Runner;
  private readonly description: string;
  private readonly registers: readonly GdbRegister[];
  private acknowledges = true;
  /** Present while the program moves. */
  private moving: AbortController | undefined;

  constructor(emulator: Emulator, link: Link, terminal: Terminal) {
    const target = gdbTargetOf(emulator);
    this.emulator = emulator;
    this.link = link;
    this.description = describeTarget(target);
    this.registers = Object.values(target.features).flat();
    const write = (text: string): void => {
      terminal.write(text);
      this.print(text);
    };
    this.runner = new Runner(emulator, { write, read: (signal) => terminal.read(signal) }, target.stopsBeforeAccess);
  }

  /** Throws a `UsageError` if the other side is not GDB. */
  receive(chunk: string): void {
    for (const received of this.reader.read(chunk)) {
      if (received.kind === "interrupt") this.interrupt();
      else if (this.acknowledges) this.link.send(received.kind === "packet" ? "+" : "-");
      if (received.kind === "packet" && !this.moving) this.obey(received.text);
    }
  }

  interrupt(): void {
    this.moving?.abort();
  }

  private obey(request: string): void {
    const move = MOVES.find(([pattern]) => pattern.test(request))?.[1];
    if (move) void this.move(move);
    else if (request !== "k") this.link.send(packet(attempt(() => this.answer(request)).value ?? ERROR));
    if (/^(k$|D|vKill)/.test(request)) this.link.close();
  }

  private async move(move: Move): Promise<void> {
    this.moving = new AbortController();
    const stop = await this.runner.move(move, this.moving.signal);
    this.moving = undefined;
    this.link.send(packet(stop));
  }

  private answer(request: string): string {
    const { emulator, runner } = this;
    const [subject, value = ""] = request.slice(1).split(/[:=]/);
    switch (request[0]) {
      case "?":
        return runner.lastStop;
      case "g":
        return this.registers.map((register) => readRegister(emulator, register)).join("");
      case "p":
        return readRegister(emulator, this.registerNumbered(subject));
      case "P":
        writeRegister(emulator, this.registerNumbered(subject), value);
        return OK;
      case "m":
        return this.readMemory(subject);
      case "M":
        emulator.write(hexNumbers(subject, 2)[0], fromHex(value));
        return OK;
      case "Z":
      case "z": {
        const [number, address, size] = hexNumbers(subject, 3);
        if (number >= POINT_KINDS.length) return UNSUPPORTED;
        runner[request[0] === "Z" ? "add" : "remove"]({ kind: POINT_KINDS[number], address, size });
        return OK;
      }
      // There is one thread: it can be chosen, is alive, and can be left.
      case "H":
      case "T":
      case "D":
        return OK;
      default:
        return this.answerByName(request);
    }
  }

  private answerByName(request: string): string {
    if (request.startsWith("qSupported")) return FEATURES;
    if (request.startsWith("vKill")) return OK;
    if (request === "QStartNoAckMode") {
      this.acknowledges = false;
      return OK;
    }
    if (!request.startsWith(READ_DESCRIPTION)) return UNSUPPORTED;
    const [start, length] = hexNumbers(request.slice(READ_DESCRIPTION.length), 2);
    return `${start + length < this.description.length ? "m" : "l"}${this.description.slice(start, start + length)}`;
  }

  private registerNumbered(digits: string): GdbRegister {
    const register = this.registers[hexNumbers(digits, 1)[0]];
    if (!register) throw new UsageError(`there is no register ${digits}`);
    return register;
  }

  /** As far as the region goes. GDB asks again for the rest. */
  private readMemory(range: string): string {
    const [address, length] = hexNumbers(range, 2);
    const { regions } = this.emulator.cpu.architecture;
    const region = regions.find(({ start, size }) => address >= start && address < start + size);
    if (!region) return ERROR;
    return toHex(this.emulator.read(address, Math.min(length, BYTES_IN_PACKET, region.start + region.size - address)));
  }

  /** GDB shows this in its own console. It listens for it only while the program moves. */
  private print(text: string): void {
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at < bytes.length; at += BYTES_IN_PACKET)
      this.link.send(packet(`O${toHex(bytes.subarray(at, at + BYTES_IN_PACKET))}`));
  }
}
