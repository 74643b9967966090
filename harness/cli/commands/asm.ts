import type { Architecture } from "../../../cores/architecture.ts";
import type { Program } from "../../../cores/backend.ts";
import { plural } from "../../../cores/support/numerals.ts";
import { UsageError } from "../../errors.ts";
import { disassemble, listing } from "../../program/disassembly.ts";
import type { Job } from "../../program/job.ts";
import { SourceIndex, sizeInBytes } from "../../program/source-index.ts";
import { writeAtomically } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { EXIT, say } from "../io/terminal.ts";
import { type CommonFlags, openTarget } from "../target.ts";
import { buildWithNotes, exportAs } from "./built-program.ts";

export interface AsmFlags extends CommonFlags {
  output?: string;
  listing?: boolean;
}

async function openJob(name: string, flags: AsmFlags): Promise<Job> {
  const host = new DiskHost([flags.output]);
  const { job } = await openTarget(name, flags, host);
  host.checkOutputs();
  return job;
}

export async function asm(name: string, flags: AsmFlags): Promise<number> {
  const job = await openJob(name, flags);
  const program = buildWithNotes(job);
  if (flags.listing) process.stdout.write(listing(program, architectureOf(program, job)));
  if (flags.output !== undefined) writeAtomically(flags.output, exportAs(flags.output, program.exporters, "bin"));
  const written = flags.output === undefined ? "" : `, written to ${flags.output}`;
  say(`${job.path}: ${plural(sizeInBytes(program), "byte")}${written}`);
  return EXIT.fine;
}

export async function disasm(name: string, flags: AsmFlags): Promise<number> {
  const job = await openJob(name, flags);
  const program = buildWithNotes(job);
  const text = disassemble(program, architectureOf(program, job), new SourceIndex(program));
  if (flags.output === undefined) process.stdout.write(text);
  else writeAtomically(flags.output, text);
  return EXIT.fine;
}

function architectureOf({ architecture }: Program, { path }: Job): Architecture {
  if (architecture) return architecture;
  throw new UsageError(`${path} has no machine code to show`);
}
