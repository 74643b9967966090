/** The two halves of a build, for a program that runs under Linux. */

import type { Architecture } from "../../architecture.ts";
import type { Assembly, Program, StartSetup } from "../../backend.ts";
import type { Machine } from "../../machine.ts";
import type { Options } from "../../options.ts";
import { contains, SPARE_TEXT_BYTES } from "../memory-map.ts";
import { runSettingsOf } from "../options.ts";
import { chooseLinuxHost } from "./host.ts";
import type { LoadedProgram } from "./process.ts";

/** Plain data. It has no `program` if the build failed. */
export interface Built {
  assembly: Assembly;
  program?: LoadedProgram;
  notes: string[];
  picked?: Options;
  withoutCompiler?: Options;
}

/** What a CPU brings. */
export interface LinuxTarget {
  architecture(program: LoadedProgram): Architecture;
  start(program: LoadedProgram, architecture: Architecture, setup: StartSetup): Promise<Machine>;
}

export function builtProgram(
  name: string,
  loaded: Assembly,
  image: Pick<LoadedProgram, "layout" | "entry" | "headers" | "flags" | "library">,
  options: Options,
  notes: readonly string[],
): Built {
  const code = { start: image.layout.text.start, end: image.layout.text.end - SPARE_TEXT_BYTES };
  const segments = loaded.segments.map((each) => ({ ...each, isData: !contains(code, each.address) }));
  const assembly = { ...loaded, segments };
  const { picked, notes: hostNotes, ...host } = chooseLinuxHost(assembly, options, image.layout);
  const run = runSettingsOf(options);
  const program: LoadedProgram = { ...image, ...host, ...run, assembly, arguments: [name, ...run.arguments] };
  return { assembly, program, notes: [...notes, ...hostNotes], picked };
}

export function toLinuxProgram({ assembly, program, ...said }: Built, target: LinuxTarget): Program {
  const architecture = program && target.architecture(program);
  return {
    ...assembly,
    ...said,
    architecture,
    opensFiles: true,
    exporters: {},
    start: async (setup) => {
      if (!program || !architecture) throw new Error("a program that did not load cannot start");
      return target.start(program, architecture, setup);
    },
  };
}
