import { defineConfig, type EnvironmentOptions, type UserConfig } from "vite";
import { lazyFflate, unpackWithZlib } from "./bundling/command.ts";
import { firstScreen, shippedFiles } from "./bundling/first-screen.ts";
import { publicNamesOnly } from "./bundling/library.ts";
import { assembledRom, microPythonLicence, withoutBoard } from "./bundling/machines.ts";

/** By default constants become `var`s, which the CPUs' hot loops then have to look up. */
const output = { topLevelVar: false };

/** The notices of the libraries that a build has inside it. */
const license = { fileName: "third-party-licences.md" };

const library: EnvironmentOptions = {
  resolve: { noExternal: ["fflate"] },
  build: {
    outDir: "dist/node",
    rolldownOptions: {
      input: { library: "harness/index.ts", cli: "harness/cli/bin.js" },
      output: { ...output, chunkFileNames: "[name]-[hash].js" },
    },
  },
};

/** CommonJS in one flat folder, with its libraries inside, so that `harness/cli/start.ts` can keep it all compiled. */
const command: EnvironmentOptions = {
  resolve: { noExternal: true },
  build: {
    outDir: "dist/command",
    rolldownOptions: {
      input: { start: "harness/cli/start.ts", main: "harness/cli/main.ts", worker: "harness/cli/worker.ts" },
      output: {
        ...output,
        format: "cjs",
        strict: true,
        // Text that is all ASCII is read several times as fast.
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
        comments: false,
        dynamicImportInCjs: false,
        entryFileNames: "[name].cjs",
        chunkFileNames: "[name]-[hash].cjs",
      },
    },
  },
};

const forNode: UserConfig = {
  plugins: [assembledRom, lazyFflate, unpackWithZlib, publicNamesOnly],
  // Its edition for Node differs only in starting threads, which we never ask of it.
  resolve: { alias: [{ find: /^fflate$/, replacement: "fflate/browser" }] },
  build: { target: "node20", license },
  environments: { library, command },
  builder: {
    async buildApp({ build, environments }) {
      await Promise.all([build(environments.library), build(environments.command)]);
    },
  },
};

const viewer = defineConfig({
  root: "web",
  base: "./",
  plugins: [assembledRom, firstScreen, shippedFiles, microPythonLicence],
  worker: { format: "es", plugins: () => [assembledRom, withoutBoard()], rolldownOptions: { output } },
  server: { host: "127.0.0.1" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    license,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: { output },
  },
});

/** `vite build --ssr` builds the library and the command; plain `vite build` builds the viewer. */
export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? forNode : viewer));
