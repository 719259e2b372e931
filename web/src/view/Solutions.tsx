import type { Show } from "../address";
import type { Engine, Watch } from "../engine/engine";
import { squareNames } from "../names";
import { type Position, toggle } from "../position";
import type { Page } from "../useHistory";
import { type Job, useJob, valueOf } from "../useJob";
import { grouped } from "../words";
import { Pending } from "./Pending";

interface Solution {
  title: string;
  /** The queens to show beside the placed ones, if there is such a solution. */
  added?: number[];
}

export function useSolution({ engine, state: { position, show } }: Page): Job<Solution> {
  return useJob([position, show], show && ((watch) => find(engine, position, show, watch)));
}

async function find(engine: Engine, position: Position, show: Show, watch: Watch) {
  const found = (title: string, queens?: number[] | null, most?: number): Solution => {
    const added = queens?.filter((queen) => !position.placed.includes(queen)).slice(0, most);
    if (added) return { title: added.length > 0 ? title : "The board is solved", added };
    const advice = position.placed.length > 0 ? " from here: take a piece back" : "";
    return { title: `There is no solution${advice}` };
  };
  switch (show.kind) {
    case "any":
      return found("A solution", await engine.ask({ ask: "solve", position }, watch));
    case "hint":
      return found("A hint", await engine.ask({ ask: "solve", position }, watch), 1);
    case "nth": {
      const skip = show.number - 1;
      const [queens] = await engine.ask({ ask: "list", position, skip, take: 1 }, watch);
      if (!queens && skip > 0) return { title: `There is no solution ${grouped(show.number)}` };
      return found(`Solution ${grouped(show.number)}`, queens);
    }
    case "random": {
      const drawn = await engine.ask({ ask: "sample", position, seed: show.number }, watch);
      return found(`A ${drawn.isUniform ? "" : "nearly uniform "}random solution`, drawn.queens);
    }
  }
}

interface Props {
  page: Page;
  solution: Job<Solution>;
  total?: string;
}

export function Solutions({ page, solution, total }: Props) {
  const { position, show } = page.state;
  const nth = show?.kind === "nth" ? show.number : 0;
  const { title, added = [] } = valueOf(solution) ?? {};
  const button = (label: string, next: () => Show, isOff = false) => (
    <button aria-disabled={isOff} onClick={() => isOff || page.look({ show: next() })}>
      {label}
    </button>
  );
  return (
    <section aria-labelledby="solutions">
      <h2 id="solutions">Solutions</h2>
      <div class="buttons">
        {button("Hint", () => ({ kind: "hint" }))}
        {button("Solve", () => ({ kind: "any" }))}
        {button("Random", () => ({ kind: "random", number: 1 + Math.floor(Math.random() * 1e9) }))}
        <span class="joined">
          {button("Previous", () => ({ kind: "nth", number: nth - 1 }), nth <= 1)}
          {button(
            "Next",
            () => ({ kind: "nth", number: nth + 1 }),
            nth > 0 && nth >= Number(total),
          )}
        </span>
      </div>
      <p role="status" id="solution">
        {title}
        {added.length > 0 ? `: ${squareNames(position, added).join(" ")}` : title && "."}
      </p>
      <Pending job={solution} what="search" />
      {added.length > 0 && (
        <div class="buttons">
          <button class="main" onClick={() => page.edit((old) => toggle(old, "placed", added))}>
            Place {added.length > 1 ? "them" : "it"}
          </button>
          <button onClick={() => page.look({ show: undefined })}>Hide</button>
        </div>
      )}
    </section>
  );
}
