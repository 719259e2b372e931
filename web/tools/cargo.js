// Runs a command of cargo's on the binding, for WebAssembly: node tools/cargo.js build|test|clippy

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "../..");
const binding = join(root, "web/binding");

/** @param {string} program */
const isInstalled = (program) => spawnSync(program, ["--version"]).status === 0;

/** The words that start a cargo with the target, which is installed first if need be. */
function cargo() {
  if (isInstalled("rustc")) {
    const folder = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
    if (existsSync(folder.toString().trim())) return ["cargo"];
  }
  if (process.platform !== "win32" && isInstalled("micromamba")) {
    return [join(root, ".ci/oldest-rust"), "cargo"];
  }
  if (!isInstalled("rustup")) fail("the page needs Rust: install rustup, or micromamba");
  run(["rustup", "target", "add", TARGET]);
  return ["cargo"];
}

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** @param {string[]} command */
function run([program = "", ...words]) {
  const { status } = spawnSync(program, words, { stdio: "inherit" });
  if (status !== 0) fail(`${[program, ...words].join(" ")} failed`);
}

// The binding depends on nothing that the library does not, so one lock file serves both.
copyFileSync(join(root, "Cargo.lock"), join(binding, "Cargo.lock"));
process.env.RUSTFLAGS = "-C target-feature=+simd128";
process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER = "node ../tools/run-wasm.js";
const [command = "build", ...rest] = process.argv.slice(2);
run([
  ...cargo(),
  command,
  ...["--manifest-path", join(binding, "Cargo.toml"), "--target-dir", join(binding, "target")],
  ...["--release", "--target", TARGET, ...rest],
]);
