import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/**
 * A server on this machine, until the test ends. `files` has, by path, a text or a function that answers, and may be
 * changed later. `asked` lists the paths that were requested.
 */
export async function webServer(files) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Cache-Control", "no-store");
    if (typeof files[url] === "function") files[url](response);
    else response.writeHead(url in files ? 200 : 404).end(files[url]);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

export const printing = (character) => `li $a0, '${character}'\nli $v0, 11\nsyscall\n`;

/** A game that prints "o", and whose original, which prints "t", is at `address`. */
export const gameWithOriginal = (address) => `version: 1
title: Ours
machine: mips
source: ${JSON.stringify(printing("o"))}
original: { credit: Ada's game, address: "${address}", sha256: "${sha256(printing("t"))}" }
scenarios:
  - { name: ends, tags: [rules], steps: [run: { ms: 1 }, expect: { status: exited }] }
  - { name: says o, steps: [run: { ms: 1 }, expect: { console: o }] }
`;
