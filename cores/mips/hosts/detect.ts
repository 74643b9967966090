import type { Assembly } from "../../backend.ts";
import { contains, type MemoryLayout } from "../../mars/memory-map.ts";
import { hex, signed } from "../../support/numerals.ts";
import { listOf } from "../../support/suggest.ts";
import { findInstruction, readField } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import { isTetrisService } from "../tetris/services.ts";
import type { HostName } from "./host.ts";

const OPEN_FILE = 13;

/** The host that a program was evidently written for, if it needs more than the console. */
export function detectHost(
  program: Assembly,
  layout: MemoryLayout,
  bitmapSign: string | undefined,
): { host: HostName; because: string } | undefined {
  const { gameServices, namesDevices, waits } = survey(program, layout);
  // One number alone is as likely a slip, or a service of some other modified MARS.
  if (gameServices.length > 1) {
    return { host: "tetris", because: `the source uses syscalls ${listOf(gameServices.map(String), "and")}` };
  }
  if (bitmapSign) return { host: "bitmap", because: bitmapSign };
  if (namesDevices && waits) {
    return { host: "terminal", because: `the source uses the devices at ${hex(layout.devices.start, 8)}` };
  }
  return undefined;
}

/** False only where it is plain that it does not: it never loads 13, and each syscall has its number spelt out. */
export function mayOpenFiles(program: Assembly, layout: MemoryLayout): boolean {
  return survey(program, layout).mayOpen;
}

/** Reads the code straight through. `waits`: it has a branch or a handler, without which it cannot wait for a device. */
function survey(
  { segments }: Assembly,
  layout: MemoryLayout,
): { gameServices: number[]; namesDevices: boolean; waits: boolean; mayOpen: boolean } {
  const services = new Set<number>();
  const isRegister = (address: number): boolean => ((address - layout.devices.start) & ~12) === 0;
  let [namesDevices, waits, usesDevicePage, mayOpen] = [false, false, false, false];
  let service = 0;
  for (const { address, data } of segments) {
    const inKernel = contains(layout.kernelText, address);
    const isCode = inKernel || contains(layout.text, address);
    waits ||= inKernel;
    for (let at = isCode ? 0 : -address & 3; at + 4 <= data.length; at += 4) {
      const word = data[at] | (data[at + 1] << 8) | (data[at + 2] << 16) | (data[at + 3] << 24);
      const form = isCode ? findInstruction(word) : undefined;
      if (!isCode) namesDevices ||= isRegister(word);
      if (!form) continue;
      waits ||= form.flow === "branch";
      if (form.name === "syscall") services.add(service);
      const immediate = signed(word, 16);
      mayOpen ||= immediate === OPEN_FILE && form.fields[0] === "rt" && readField("rs", word) === Register.zero;
      if (form.fields[0] === "rt" && readField("rt", word) === Register.v0 && form.category !== "store") {
        service = readField("rs", word) === Register.zero ? immediate : 0;
      }
      // `li` makes a negative number with `lui` and `ori` too, so the word after must keep to the registers' range.
      if (usesDevicePage) namesDevices ||= form.name !== "ori" || (immediate & ~12) === 0;
      usesDevicePage = form.name === "lui" && isRegister(immediate << 16);
    }
  }
  return {
    gameServices: [...services].filter(isTetrisService).sort(),
    namesDevices,
    waits,
    mayOpen: mayOpen || services.has(0),
  };
}
