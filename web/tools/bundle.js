// Gathers the page in dist/.

import { build } from "esbuild";
import { cpSync, rmSync } from "node:fs";

process.chdir(`${import.meta.dirname}/..`);
rmSync("dist", { recursive: true, force: true });
cpSync("static", "dist", { recursive: true });
cpSync("binding/target/wasm32-unknown-unknown/release/queencount_web.wasm", "dist/engine.wasm");
await build({
  entryPoints: { page: "src/main.tsx", worker: "src/engine/worker.ts", style: "src/style.css" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
