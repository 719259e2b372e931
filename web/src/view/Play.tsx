import { useState } from "preact/hooks";
import type { HeatMap } from "../engine/protocol";
import { regionName } from "../names";
import { ascending, clear, erase, paint, type Position, range, toggle } from "../position";
import type { Page } from "../useHistory";
import { type Job, valueOf } from "../useJob";
import { sentence } from "../words";
import { Board, regionColour } from "./Board";
import { Switch } from "./controls";
import { Grid } from "./Grid";
import { Pending } from "./Pending";

const TOOLS = ["Place", "Block", "Paint"] as const;
type Tool = (typeof TOOLS)[number];

interface Props {
  page: Page;
  heat: Job<HeatMap>;
  shown?: number[];
}

/** The board and its tools. */
export function Play({ page, heat, shown }: Props) {
  const { position } = page.state;
  const [tool, setTool] = useState<Tool>("Place");
  const [region, setRegion] = useState(1);
  /** The squares of a drag, which is one edit once it ends. */
  const [stroke, setStroke] = useState<number[]>();

  const apply = (squares: number[]) => (old: Position) =>
    tool === "Paint"
      ? paint(old, region, squares)
      : toggle(old, tool === "Place" ? "placed" : "blocked", squares);
  const onKey = (key: string, square: number) => {
    if (key === "q") page.edit((old) => toggle(old, "placed", [square]));
    else if (key === "x") page.edit((old) => toggle(old, "blocked", [square]));
    else if (key === "delete" || key === "backspace") page.edit((old) => erase(old, [square]));
    else if (key === "u") page.undo?.();
    else return false;
    return true;
  };
  const regions = ascending([...range(Math.max(position.k, 2)), ...position.regions]);
  const map = stroke ? undefined : valueOf(heat);
  return (
    <section class="play" aria-label="The board">
      <Grid
        size={position}
        onUse={(squares) => page.edit(apply(squares))}
        onDrag={tool === "Place" ? undefined : setStroke}
        onKey={onKey}
      >
        {(cursor) => (
          <Board
            position={stroke ? apply(stroke)(position) : position}
            survey={page.survey}
            heats={map?.heats}
            shown={shown}
            cursor={cursor}
          />
        )}
      </Grid>
      <div class="buttons tools">
        <span class="joined" role="group" aria-label="Tool">
          {TOOLS.map((name) => (
            <button aria-pressed={name === tool} onClick={() => setTool(name)}>
              {name}
            </button>
          ))}
        </span>
        <span class="joined">
          <button aria-disabled={!page.undo} onClick={page.undo}>
            Undo
          </button>
          <button onClick={() => page.edit(clear)}>Clear</button>
        </span>
        <Switch page={page} view="heat">
          Heat map
        </Switch>
      </div>
      {tool === "Paint" && (
        <div class="buttons palette" role="group" aria-label="Region to paint">
          {regions.map((number) => (
            <button
              style={{ background: regionColour(number) }}
              aria-pressed={number === region}
              onClick={() => setRegion(number)}
            >
              {regionName(number)}
            </button>
          ))}
        </div>
      )}
      <Pending job={heat} what="heat map" />
      <p class="quiet" id="help">
        {map && "A square shows how many of the solutions use it. "}
        {HELP[tool]}
        <span class="keys">
          {" "}
          Keys: arrows move, Enter uses the tool, Q places, X blocks, U undoes.
        </span>
      </p>
      <p role="alert" class="alert">
        {page.error && `${sentence(page.error)} The board is as it was.`}
      </p>
    </section>
  );
}

const HELP: Record<Tool, string> = {
  Place: "Pick a square to place a piece, or to take it back.",
  Block: "Pick or drag over squares to keep pieces off them.",
  Paint: "Pick a colour, and drag over squares. A region holds one piece at most.",
};
