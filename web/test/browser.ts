// The built page in a real Chromium, and the command line to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const DIST = join(import.meta.dirname, "../dist");
const FOLDER = "/some/folder/";
/** As a poor host would, it knows no type for WebAssembly. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
/** It is only there to end a hang. */
const PATIENCE_MS = 180_000;

const server = createServer((request, response) => {
  const file = readdirSync(DIST).find((name) => FOLDER + name === request.url);
  response.writeHead(file ? 200 : 404, {
    "Content-Type": TYPES[extname(file ?? "")] ?? "text/plain",
  });
  response.end(file && readFileSync(join(DIST, file)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? shell("command -v chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});

export async function close() {
  await browser.close();
  server.close();
}

/** Runs `body` on the page at this address. Any error in it, or request for elsewhere, fails. */
export async function visit(
  hash: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => request.url().startsWith(origin + FOLDER) || faults.push(request.url()),
  );
  await context.addInitScript(
    "Object.defineProperty(navigator, 'hardwareConcurrency', {value: 3})",
  );
  try {
    const page = await context.newPage();
    await page.goto(`${origin}${FOLDER}index.html${hash}`);
    await page.getByRole("grid").waitFor();
    await body(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** What a command prints, where `queencount` is the program that $QUEENCOUNT names. */
export function shell(command: string, input = ""): string {
  const prelude = 'queencount() { "${QUEENCOUNT:?must name the command line}" "$@"; }';
  return execFileSync("sh", ["-c", `${prelude}; ${command}`], { input, encoding: "utf8" }).trim();
}
