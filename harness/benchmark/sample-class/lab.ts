import { readFileSync } from "node:fs";

/** The full game, which is the model answer. */
export function readGame(root = "."): string {
  return readFileSync(`${root}/games/mips-tetris/tetris.s`, "utf8");
}

const BODY = /(?<=^# --- Task (\d): your code starts here ---\n)[\s\S]*?(?=^# --- Task \1: your code ends here ---)/gm;

/** `rewrite(task, body)` gives each task's new body. */
function withBodies(game: string, rewrite: (task: number, body: string) => string): string {
  return game.replace(BODY, (body, task) => rewrite(Number(task), body));
}

/** What students are given. As on the course, the blank Task 3 allows everything, so that the block can be seen to fall. */
export function skeletonOf(game: string): string {
  const allow = "        li      $v0, 1                  # for now, every position is allowed\n";
  return withBodies(game, (task) => `\n${task === 3 ? allow : ""}        jr      $ra\n`);
}

/** A task's body in one line: no comments, single spaces, and `; ` between statements. */
export function bodyOf(game: string, task: number): string {
  const [[body]] = [...game.matchAll(BODY)].filter((match) => Number(match[1]) === task);
  const lines = body.split("\n").map((line) => line.replace(/#.*/, "").trim().replace(/\s+/g, " "));
  return lines.filter(Boolean).join("; ");
}

/** Puts in other bodies, by task number. Semicolons separate statements too. */
export function withTasks(game: string, bodies: Record<number, string>): string {
  const layOut = (body: string): string =>
    body
      .trim()
      .split(/\s*[;\n]\s*/)
      .map((line) => `${line.includes(":") ? "" : "        "}${line}\n`)
      .join("");
  return withBodies(game, (task, body) => (task in bodies ? layOut(bodies[task]) : body));
}
