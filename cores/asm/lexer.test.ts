import { expect, it } from "vitest";
import { Lexer } from "./lexer.ts";
import { linesOf, Sources } from "./sources.ts";

const lexer = new Lexer([
  ["name", /#define(?=\s)(?<=^\s*#define)/],
  ["comment", /#.*/],
  ["name", /\w+/],
]);

function read(content) {
  const sources = new Sources({ name: "a.s", content, files: { read() {} } }, lexer);
  const lines = [...linesOf(sources.open("a.s", { file: "a.s" }))];
  return lines.map((tokens) => tokens.map(({ text, line, column }) => `${line}:${column} ${text}`).join(", "));
}

it("gives a spelling that it has met before its own place", () => {
  expect(read("a b\n\n  b a,b # c\n")).toEqual(["1:1 a, 1:3 b", "3:3 b, 3:5 a, 3:6 ,, 3:7 b"]);
});

it("looks again at a spelling whose kind depends on what is before it", () => {
  expect(read(" #define x\nx #define\n #define y")).toEqual(["1:2 #define, 1:10 x", "2:1 x", "3:2 #define, 3:10 y"]);
});
