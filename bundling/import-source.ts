import { build, type Plugin, type Rolldown } from "vite";

/** Lets the build run a part of the project. Bundling it first is faster than Vite's `runnerImport`. */
export async function importSource<Module>(entry: string, plugins: Plugin[] = []): Promise<Module> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    plugins,
    build: {
      lib: { entry, formats: ["es"] },
      write: false,
      minify: false,
      rolldownOptions: { output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput[];
  return import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString("base64")}`);
}
