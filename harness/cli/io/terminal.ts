import { styleText } from "node:util";

export const EXIT = { fine: 0, failed: 1, usage: 2 } as const;

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Retrobench's own words, where they must not mix with a guest's output. */
export function say(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

/** Names and messages hold other people's text, which must not steer the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\t\n\P{Cc}]/gu, "?");
}

/** JSON leaves some control characters as they are, and a terminal would obey those too. */
export function printJson(value: unknown, replacer?: (key: string, value: unknown) => unknown): void {
  print(
    JSON.stringify(value, replacer, 2).replace(/[\x7f-\x9f]/g, (each) => `\\u00${each.charCodeAt(0).toString(16)}`),
  );
}

let readerLeft = false;

/** A reader that has seen enough, as with `| head`, must change neither the exit code nor the files that are written. */
export function outliveReaders(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
      readerLeft = true;
    });
  }
}

export function hasReaderLeft(): boolean {
  return readerLeft;
}

export function paint(style: "red" | "green" | "dim" | "bold", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function indent(text: string, spaces: number): string {
  return harmless(text).replace(/^(?=.)/gm, " ".repeat(spaces));
}

/** Windows's cmd.exe has only double quotes. PowerShell takes them too. */
export function shellQuote(word: string, platform = process.platform): string {
  if (platform === "win32") return /^[\w./\\:+-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
