// One instance of the WebAssembly module, which answers on the thread that asks.

import type { Message, Outcome, Request } from "./protocol";

export interface Instance {
  ask(request: Request, onProgress?: (progress: number) => void): Outcome;
  bytes(): number;
}

export async function instantiate(module: WebAssembly.Module): Promise<Instance> {
  let request = new Uint8Array();
  let listen: (message: Message) => void;
  // Pointers come as signed numbers.
  const at = (pointer: number, len: number) => new Uint8Array(memory.buffer, pointer >>> 0, len);
  const host = {
    receive: (to: number) => at(to, request.length).set(request),
    send: (from: number, len: number) =>
      listen(JSON.parse(new TextDecoder().decode(at(from, len))) as Message),
    milliseconds: () => performance.now(),
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  const { memory, ask } = exports as { memory: WebAssembly.Memory; ask: (len: number) => void };
  return {
    ask(question, onProgress) {
      let outcome: Outcome | undefined;
      listen = (message) => {
        if ("progress" in message) onProgress?.(message.progress);
        else outcome = message;
      };
      request = new TextEncoder().encode(JSON.stringify(question));
      try {
        ask(request.length);
      } catch (trap) {
        // A panic has sent its own message.
        outcome ??= { error: `the engine stopped, perhaps for lack of memory (${String(trap)})` };
      }
      return outcome ?? { error: "the engine gave no answer" };
    },
    bytes: () => memory.buffer.byteLength,
  };
}
