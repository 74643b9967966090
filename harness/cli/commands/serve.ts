import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import { extensionOf } from "../../../cores/support/files.ts";
import { SourceErrors, UsageError } from "../../errors.ts";
import { SERVED_META, type Served } from "../../formats/served.ts";
import { ifPossible } from "../../if-possible.ts";
import { goldenPictures } from "../../spec/scenarios.ts";
import { scenarioNamed } from "../../spec/spec.ts";
import { isFolder } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { GuestFolder } from "../io/guest-folder.ts";
import { listen } from "../io/listen.ts";
import { BUILD_FOLDER } from "../io/package.ts";
import { print, say } from "../io/terminal.ts";
import { type Stamp, untilChanged } from "../io/watch.ts";
import { type CommonFlags, locate, openTarget, overridesOf, withOriginal } from "../target.ts";

export interface ServeFlags extends CommonFlags {
  scenario?: string;
  port?: number;
  open?: boolean;
}

const DEFAULT_PORT = 2611;
const CHANGED = "data: changed\n\n";
const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

export async function serve(names: readonly string[], flags: ServeFlags): Promise<never> {
  if (names.length !== 1 && (flags.program ?? flags.scenario) !== undefined)
    throw new UsageError("--program and --scenario need exactly one spec");
  if (names.length === 0 && flags.original) throw new UsageError("--original needs a spec, such as mips-tetris");
  const paths = names.map((name) => locate(name, new DiskHost()));
  const viewerFolder = join(BUILD_FOLDER, "..", "web");
  if (!isFolder(viewerFolder)) throw new UsageError("the viewer has not been built; run `npm run build`");
  const viewer = new GuestFolder(viewerFolder);

  const flagsByPath: ServeFlags[] = [];
  for (const path of paths) flagsByPath.push(await withOriginal(path, flags));

  const listeners = new Set<ServerResponse>();
  let served = "";
  const refresh = async (first: boolean): Promise<Stamp[]> => {
    const hosts = paths.map(() => new DiskHost());
    const entries = await Promise.all(
      paths.map((path, index) => gather(path, flagsByPath[index], hosts[index], first)),
    );
    served = JSON.stringify({ entries } satisfies Served);
    for (const listener of listeners) listener.write(CHANGED);
    return hosts.flatMap((host) => [...host.stamps.values()]);
  };
  let read = await refresh(true);

  const server = createServer((request, response) => {
    const path = requestedPath(request);
    const send = (status: number, body: string | Uint8Array, type = "text/plain"): void => {
      response
        .writeHead(status, { "Content-Type": type, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff" })
        .end(body);
    };
    // Another site can point a name of its own at 127.0.0.1, but cannot make the browser send ours.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? ""))
      return send(403, "Open this page as 127.0.0.1 or localhost.\n");
    if (request.method !== "GET" && request.method !== "HEAD") return send(405, "Only GET is served.\n");
    if (path === "served.json") return send(200, served, "application/json");
    if (path === "changes") {
      // A file may have been saved since the page fetched it, so the page is told to look once more.
      response.writeHead(200, { "Content-Type": "text/event-stream" }).write(CHANGED);
      listeners.add(response.on("close", () => listeners.delete(response)));
      return;
    }
    const file = path && viewer.read(path);
    if (!file) return send(404, "Not found.\n");
    send(200, path === "index.html" ? markedAsServed(file) : file, TYPES[extensionOf(path)]);
  });

  const port = await listen(server, flags.port, DEFAULT_PORT);
  const url = `http://127.0.0.1:${port}/${flags.scenario === undefined ? "" : `#/debug?${new URLSearchParams({ scenario: flags.scenario })}`}`;
  print(`Retrobench is at ${url}`);
  say("Press Ctrl-C to stop the server.");
  if (flags.open && process.stdout.isTTY) await (await import("open")).default(url).catch(() => {});
  for (;;) {
    await untilChanged(read);
    read = await refresh(false);
  }
}

/** Opens it once, to learn which files the page will need. Errors in those files are for the page to show. */
async function gather(
  path: string,
  flags: ServeFlags,
  host: DiskHost,
  first: boolean,
): Promise<Served["entries"][number]> {
  const overrides = overridesOf(flags);
  try {
    const spec = await openTarget(path, flags, host);
    for (const { picture } of goldenPictures(spec.scenarios)) host.read(picture);
    if (first && flags.scenario !== undefined) scenarioNamed(spec, flags.scenario);
  } catch (error) {
    if (!(error instanceof UsageError) || (first && !(error instanceof SourceErrors))) throw error;
    say(error.message);
  }
  const files = [...host.asked].flatMap(([name, content]) =>
    content ? [[name, Buffer.from(content).toString("base64")]] : [],
  );
  return { path, overrides, files: Object.fromEntries(files) };
}

function markedAsServed(page: Uint8Array): string {
  return Buffer.from(page).toString().replace("<head>", `<head><meta name="${SERVED_META}">`);
}

function requestedPath({ url = "/" }: IncomingMessage): string | undefined {
  return ifPossible(() => decodeURIComponent(new URL(url, "http://127.0.0.1").pathname).slice(1) || "index.html");
}
