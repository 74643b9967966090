import { readFileSync } from "node:fs";
import { type Plugin, runnerImport } from "vite";
import { bytesAsCode } from "./literal.ts";

/** Assembling the Spectrum's ROM takes longer than the rest of the command's start-up, so it is done here. */
export const assembledRom: Plugin = {
  name: "assembled-rom",
  apply: "build",
  load: {
    filter: { id: /\/cores\/spectrum\/rom\/assemble-rom\.ts$/ },
    async handler(id) {
      const { module } = await runnerImport<{ assembleRom(): Uint8Array }>(id);
      return `export const assembleRom = () => ${bytesAsCode(module.assembleRom())};`;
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
