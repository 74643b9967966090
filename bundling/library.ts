import type { Plugin, Rolldown } from "vite";

/**
 * The library's main script also exports all that it shares with the machines' scripts, so `index.js` passes on only the
 * public names. The bundler's own way is to move the shared code out, and that slows the Z80 by a seventh.
 */
export const publicNamesOnly: Plugin = {
  name: "public-names-only",
  applyToEnvironment: ({ name }) => name === "library",
  generateBundle(_, bundle) {
    const { facadeModuleId } = bundle["library.js"] as Rolldown.OutputChunk;
    const names = this.getModuleInfo(facadeModuleId as string)?.exports.join(", ");
    this.emitFile({ type: "asset", fileName: "index.js", source: `export { ${names} } from "./library.js";\n` });
  },
};
