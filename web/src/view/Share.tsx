import { commandLine } from "../address";
import type { HeatMap } from "../engine/protocol";
import { sizeName } from "../names";
import type { Page } from "../useHistory";

interface Props {
  page: Page;
  heat?: HeatMap;
  shown?: number[];
}

export function Share({ page: { engine, state }, heat, shown = [] }: Props) {
  const { position, views } = state;
  const lines = [
    commandLine(position, views.includes("estimate") ? "estimate" : ""),
    views.includes("heat") && commandLine(position, "heatmap"),
    views.includes("table") && commandLine(position, "", "all"),
  ];
  function save() {
    const svg =
      heat && shown.length === 0
        ? engine.now({ ask: "drawHeat", position, ...heat })
        : engine.now({ ask: "draw", position, queens: [...position.placed, ...shown] });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    link.download = `queens-${sizeName(position)}.svg`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <section aria-labelledby="share">
      <h2 id="share">Take it with you</h2>
      <p class="quiet">This page's address is a link to this board. On the command line, it is</p>
      <div id="commands">{lines.map((line) => line && <code>{line}</code>)}</div>
      <button onClick={save}>Save as SVG</button>
    </section>
  );
}
