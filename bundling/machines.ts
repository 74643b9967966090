import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { importSource } from "./import-source.ts";
import { bytesAsCode } from "./literal.ts";

/** The page and each of its workers need it. */
let rom: Promise<Uint8Array> | undefined;

/** Assembling the Spectrum's ROM takes longer than the rest of the command's start-up, so it is done here. */
export const assembledRom: Plugin = {
  name: "assembled-rom",
  apply: "build",
  load: {
    filter: { id: /\/cores\/spectrum\/rom\/assemble-rom\.ts$/ },
    async handler(id) {
      rom ??= importSource<{ assembleRom(): Uint8Array }>(id).then(({ assembleRom }) => assembleRom());
      return `export const assembleRom = () => ${bytesAsCode(await rom)};`;
    },
  },
};

/** Only the workers that grade and explore run programs, so no other needs a copy of the board's interpreter. */
export function withoutBoard(): Plugin {
  let runsPrograms = false;
  return {
    name: "without-board",
    buildStart({ input }) {
      runsPrograms = /(grade|explore)-worker/.test(JSON.stringify(input));
    },
    load: { filter: { id: /\/cores\/micropython\/machine\.ts$/ }, handler: () => (runsPrograms ? null : "export {};") },
  };
}

/** The board's firmware is made from MicroPython by a step of our own, so Vite does not know that it is there. */
export const microPythonLicence: Plugin = {
  name: "micropython-licence",
  generateBundle() {
    const source = readFileSync(new URL("../cores/micropython/MICROPYTHON-LICENSE.txt", import.meta.url));
    this.emitFile({ type: "asset", fileName: "MICROPYTHON-LICENSE.txt", source });
  },
};
