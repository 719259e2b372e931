// A Web Worker. It is sent the compiled module, and then one request at a time.

import { type Instance, instantiate } from "./instance";
import type { Request } from "./protocol";

let ready: Promise<Instance>;

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    ready = instantiate(data);
    return;
  }
  try {
    const instance = await ready;
    const outcome = instance.ask(data, (progress) => postMessage({ progress }));
    postMessage({ ...outcome, bytes: instance.bytes() });
  } catch (error) {
    postMessage({ error: `the engine did not start (${String(error)})`, bytes: 0 });
  }
};
