// Runs a test program for cargo. It cannot print, but a failed test panics, and a panic traps.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2] ?? ""));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
console.log(process.exitCode === 0 ? "all tests passed" : "the tests failed");
