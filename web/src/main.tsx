import { render } from "preact";
import { Engine } from "./engine/engine";
import { messageOf } from "./useJob";
import { App } from "./view/App";

const main = document.querySelector("main") as HTMLElement;
try {
  const engine = await Engine.load();
  main.replaceChildren();
  render(<App engine={engine} />, main);
} catch (error) {
  main.textContent = `The engine did not load: ${messageOf(error)}. It needs WebAssembly with SIMD.`;
}
