export type Content = string | Uint8Array;

/** All the files that a program was given. Paths use "/" and are relative to the main file's folder. */
export interface Files {
  read(path: string): Content | undefined;
  /** The sizes of the files that are known to be under `folder`, by path from it. `folder` is empty or ends with "/". */
  list?(folder: string): ReadonlyMap<string, number>;
}

export const NO_FILES: Files = { read: () => undefined };

export function filesFrom(contents: Readonly<Record<string, Content>>): Files {
  const byPath = new Map(Object.entries(contents).map(([path, content]) => [normalisePath(path), content]));
  return { read: (path) => byPath.get(normalisePath(path)), list: (folder) => sizesUnder(folder, byPath) };
}

export function sizesUnder(folder: string, files: ReadonlyMap<string, Content>): Map<string, number> {
  const under = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(under.map(([path, { length }]) => [path.slice(folder.length), length]));
}

/** Windows's `\\server\share`, with either kind of slash. */
const NETWORK_SHARE = /^[\\/]{2}[^\\/]+[\\/][^\\/]+/;

/** Merely asking for such a file makes Windows log in to that server. */
export function isNetworkPath(path: string): boolean {
  return NETWORK_SHARE.test(path);
}

/** Like `normaliseLocalPath`, but a network share stays one. */
export function normalisePath(path: string): string {
  const share = NETWORK_SHARE.exec(path)?.[0] ?? "";
  return share.replaceAll("\\", "/") + normaliseLocalPath(path.slice(share.length));
}

/** Turns backslashes round, and resolves "." and as many ".." as it can. A guest's or a zip's `//a/b` is `/a/b`. */
export function normaliseLocalPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]+/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return (/^[\\/]/.test(path) ? "/" : "") + parts.join("/");
}

export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/s, "");
}

/** The path of `name` as the file at `from` means it. */
export function pathBeside(from: string, name: string): string {
  const normalise = isNetworkPath(from) || isNetworkPath(name) ? normalisePath : normaliseLocalPath;
  return normalise(/^([a-z]:)?[\\/]/i.test(name) ? name : from.slice(0, from.length - baseName(from).length) + name);
}

/** In lower case, with its dot; empty if there is none. */
export function extensionOf(path: string): string {
  return /\.[^.\\/]+$/.exec(path)?.[0].toLowerCase() ?? "";
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^.\\/]*$/, "");
}

export function bytesOf(content: Content): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

/** The way to `to` from the folder of the file `from`, or `to` itself if it is absolute. */
export function relativePath(from: string, to: string): string {
  const folder = normalisePath(from).split("/").slice(0, -1);
  const parts = to.split("/");
  while (folder.length > 0 && folder[0] === parts[0]) {
    folder.shift();
    parts.shift();
  }
  return /^(\/|[a-z]:)/i.test(parts.join("/")) ? to : [...folder.map(() => ".."), ...parts].join("/");
}
