import { expect, test } from "vitest";
import { folderWith, retrobench } from "../testing/command.ts";

async function said(source) {
  return (await retrobench(["run", "a.dasm16"], { cwd: folderWith({ "a.dasm16": source }) })).stderr;
}

test("a run that ends with a blank screen says what may explain it, and one with a picture does not", async () => {
  const missing = "SET A, 3\nHWI 9\n";
  expect(await said(`${missing}BRK`)).toMatch(
    /screen is blank.*\n {2}- an HWI did nothing, because there is no device 9/,
  );
  expect(await said(`${missing}SET [0x8000], 0xf041\nBRK`)).not.toContain("blank");
});
