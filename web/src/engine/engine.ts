// The engine: one instance on this thread for what takes no time, and workers for the rest.

import { type Instance, instantiate } from "./instance";
import { type Answer, type Ask, type Outcome, type Request, unwrap } from "./protocol";

/** WebAssembly's memory never shrinks, so a worker that has grown past this is not kept. */
const MAX_IDLE_BYTES = 64 << 20;

export interface Watch {
  signal: AbortSignal;
  onProgress?: (progress: number) => void;
}

type Reply = { progress: number } | (Outcome & { bytes: number });

export class Engine {
  private readonly idle: Worker[] = [];

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly here: Instance,
  ) {}

  static async load(): Promise<Engine> {
    const response = await fetch(new URL("engine.wasm", import.meta.url));
    if (!response.ok) throw new Error(`engine.wasm gave HTTP status ${response.status}`);
    // Compiling as it streams would need a host that knows the file's media type.
    const module = await WebAssembly.compile(await response.arrayBuffer());
    return new Engine(module, await instantiate(module));
  }

  now<A extends "survey" | "draw" | "drawHeat">(request: Request<A>): Answer<A> {
    return unwrap<A>(this.here.ask(request));
  }

  /** A busy worker reads no message, so the signal stops the work by ending the worker. */
  async ask<A extends Ask>(request: Request<A>, { signal, onProgress }: Watch): Promise<Answer<A>> {
    signal.throwIfAborted();
    const worker = this.idle.pop() ?? this.spawn();
    const outcome = await new Promise<Outcome>((resolve) => {
      const finish = (outcome: Outcome, isReusable = false) => {
        signal.removeEventListener("abort", abort);
        worker.onmessage = worker.onerror = null;
        if (isReusable) this.idle.push(worker);
        else worker.terminate();
        resolve(outcome);
      };
      const abort = () => finish({ error: "stopped" });
      signal.addEventListener("abort", abort);
      worker.onerror = () => finish({ error: "a worker could not be loaded" });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else finish(data, ("answer" in data || "kind" in data) && data.bytes <= MAX_IDLE_BYTES);
      };
      worker.postMessage(request);
    });
    return unwrap<A>(outcome);
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(this.module);
    return worker;
  }
}
