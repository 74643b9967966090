/** Divides the viewer into what its first screen needs, and the rest, which `web/programs/later.ts` fetches. */
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { normalizePath, type Plugin } from "vite";
import type { Content } from "../cores/support/files.ts";
import { folderOf, inFrontOf } from "../harness/program/folder.ts";
import type * as Specs from "../harness/spec/spec.ts";
import { specToPlay } from "../web/programs/spec-to-play.ts";
import { importSource } from "./import-source.ts";
import { bytesAsCode } from "./literal.ts";
import { assembledRom } from "./machines.ts";

/** Their machines are those of `web/programs/first-screen.ts`. */
const FIRST_SPECS = ["dcpu-tetris", "mips-tetris", "snake"].map((name) => `specs/${name}.yaml`);

const inProject = (path: string): string => join(import.meta.dirname, "..", path);

export const firstScreen: Plugin = {
  name: "first-screen",
  // The benchmark builds a page of its own, which runs every machine.
  apply: ({ root }, { command }) => command === "build" && root === "web",
  enforce: "pre",
  resolveId: {
    filter: { id: /(\/cores\/registry|^\.\/readers)\.ts$/ },
    handler(_, importer) {
      const replacement = normalizePath(inProject("web/programs/first-screen.ts"));
      return importer === replacement ? null : replacement;
    },
  },
};

/**
 * The viewer's copy of `specs/` and `games/`. The module `shipped:first` has the first games with the folders of their
 * programs, and a list of all games: the specs that have controls and extend no other. `shipped:rest` has all else.
 */
export const shippedFiles: Plugin = {
  name: "shipped-files",
  resolveId: { filter: { id: /^shipped:/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /shipped:(first|rest)$/ },
    async handler(id) {
      const files = readShipped();
      for (const path of files.keys()) this.addWatchFile(inProject(path));
      const folders = FIRST_SPECS.map((path) =>
        posix.join("specs", posix.dirname(valueIn(path, "program") ?? ""), "/"),
      );
      const isFirst = (path: string): boolean => folders.some((each) => path.startsWith(each));
      if (id.endsWith("rest")) return `export default ${filesAsCode([...files].filter(([path]) => !isFirst(path)))};`;

      const isDivided = this.environment.config.plugins.includes(firstScreen);
      const first = [...files].filter(([path]) => isFirst(path) || (!isDivided && FIRST_SPECS.includes(path)));
      const games = await gamesAmong(files, isDivided);
      return `export default ${filesAsCode(first)}; export const GAMES = ${JSON.stringify(games)};`;
    },
  },
};

function readShipped(): Map<string, Content> {
  const paths = ["specs", "games"]
    .flatMap((top) => readdirSync(inProject(top), { recursive: true }).map((path) => `${top}/${path}`))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => statSync(inProject(path)).isFile() && path !== "specs/schema.json" && !path.includes("/."))
    .sort();
  const contentOf = (bytes: Buffer): Content => (isUtf8(bytes) && !bytes.includes(0) ? String(bytes) : bytes);
  return new Map(paths.map((path) => [path, contentOf(readFileSync(inProject(path)))]));
}

function valueIn(spec: string, key: string): string | undefined {
  return new RegExp(`^${key}: *(.*)$`, "m").exec(readFileSync(inProject(spec), "utf8"))?.[1];
}

async function gamesAmong(files: Map<string, Content>, withSpecs: boolean): Promise<object[]> {
  const specs = withSpecs
    ? await importSource<typeof Specs>(inProject("harness/spec/spec.ts"), [assembledRom])
    : undefined;
  const host = { shipped: new Map(), ...inFrontOf(folderOf(new Map()), folderOf(files)) };
  return [...new Set([...FIRST_SPECS, ...[...files.keys()].filter((path) => /^specs\/[^/]+\.yaml$/.test(path))])]
    .filter((path) => valueIn(path, "controls") !== undefined && valueIn(path, "extends") === undefined)
    .map((path) => ({
      name: posix.basename(path, ".yaml"),
      title: valueIn(path, "title"),
      first: FIRST_SPECS.includes(path),
      spec: specs && specToPlay(specs.loadSpec(path, host)),
    }));
}

function filesAsCode(files: [string, Content][]): string {
  const asCode = (content: Content): string =>
    typeof content === "string" ? JSON.stringify(content) : bytesAsCode(content);
  return `[${files.map(([path, content]) => `[${JSON.stringify(path)}, ${asCode(content)}]`).join(",")}]`;
}
