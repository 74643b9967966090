import { expect, it } from "vitest";
import { Allowance, Cursor } from "./cursor.ts";

it("reads names in UTF-8 and in the code pages of Windows", () => {
  const bytes = Buffer.concat([Buffer.from("grün.c\0"), Buffer.from("gr\xfcn.c\0\xe8\xe3\xf0\xe0.c\0", "latin1")]);
  const cursor = new Cursor(new Uint8Array(bytes), new Allowance(100));
  expect([cursor.string(), cursor.string(), cursor.string()]).toEqual(["grün.c", "grün.c", "игра.c"]);
});
