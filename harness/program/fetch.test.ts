import { expect, test } from "vitest";
import { sha256, webServer } from "../testing/web-server.ts";
import { fetchFile, fileNameAt, webAddress } from "./fetch.ts";

test("gives the bytes, if they have the hash", async () => {
  const { url } = await webServer({ "/a.s": "nop" });
  const address = `${url}/a.s`;
  expect(Buffer.from(await fetchFile({ address, sha256: sha256("nop") })).toString()).toBe("nop");
  await expect(fetchFile({ address, sha256: sha256("halt") })).rejects.toThrow(
    `has changed, so it was not opened. Its SHA-256 is ${sha256("nop")}, and should be ${sha256("halt")}.`,
  );
});

test.each([
  ["is missing", (response) => response.writeHead(404).end(), "did not send a.s. It answered with the HTTP status 404"],
  ["is cut off", (response) => response.destroy(), "There may be no network"],
  ["is a page", (response) => response.end("\n<!DOCTYPE html><p>Sign in"), "a web page, not a program"],
  ["is too long", (response) => response.write("x".repeat(1001)), "over the limit of 1,000 bytes"],
])("says so when the file %s", async (_, answer, message) => {
  const { url } = await webServer({ "/a.s": answer });
  await expect(fetchFile({ address: `${url}/a.s` }, { bytes: 1000, ms: 60_000 })).rejects.toThrow(message);
});

test.each([
  ["answers", () => {}],
  ["finishes", (response) => response.write("x")],
])("gives up on a server that never %s", async (_, answer) => {
  const { url } = await webServer({ "/a.s": answer });
  await expect(fetchFile({ address: `${url}/a.s` }, { bytes: 1000, ms: 200 })).rejects.toThrow(
    "longer than 0.2 seconds",
  );
});

test("takes only web addresses, and makes a safe name from one", () => {
  for (const address of ["a.s", "file:///a.s", "javascript:1", "data:,nop", "http://"])
    expect(() => webAddress(address)).toThrow("is not a web address");
  expect(() => webAddress("http://name@127.0.0.1/a.s")).toThrow("user name");
  expect(webAddress("https://github.com/ada/games/blob/main/a.s").href).toBe(
    "https://raw.githubusercontent.com/ada/games/main/a.s",
  );
  const names = ["/x/My%20game.s?v=1", "/", "/..%2F..%2Fa.s"].map((path) => fileNameAt(`http://127.0.0.1${path}`));
  expect(names).toEqual(["My_game.s", "program", "_.._a.s"]);
});
