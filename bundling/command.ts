/** What makes the command start sooner. */
import * as fflate from "fflate";
import type { Plugin } from "vite";

const ID = "\0lazy-fflate.cjs";

/** fflate spends a tenth of the command's start-up on making its tables, so there it loads when it is first used. */
export const lazyFflate: Plugin = {
  name: "lazy-fflate",
  applyToEnvironment: ({ name }) => name === "command",
  enforce: "pre",
  resolveId: { filter: { id: /^fflate\/browser$/ }, handler: (_, importer) => (importer === ID ? null : ID) },
  load: {
    filter: { id: /lazy-fflate\.cjs$/ },
    handler() {
      const getters = Object.keys(fflate).map((name) => `get ${name}() { return require("fflate/browser").${name}; }`);
      return `module.exports = { ${getters.join(",\n")} };`;
    },
  },
};

/** Node takes 60 ms to load the web's streams, and its own zlib does the same work in five. */
export const unpackWithZlib: Plugin = {
  name: "unpack-with-zlib",
  applyToEnvironment: ({ name }) => name === "command",
  load: {
    filter: { id: /\/cores\/micropython\/firmware\/unpack\.ts$/ },
    handler: () => `import { inflateRawSync } from "node:zlib";
      export const unpack = async (base64) => inflateRawSync(Buffer.from(base64, "base64"));`,
  },
};
