import type { Engine } from "../engine/engine";
import { count, heatMap } from "../engine/work";
import { useHistory } from "../useHistory";
import { useJob, valueOf } from "../useJob";
import { EveryK } from "./EveryK";
import { Paste } from "./Paste";
import { Play } from "./Play";
import { Result } from "./Result";
import { Setup } from "./Setup";
import { Share } from "./Share";
import { Solutions, useSolution } from "./Solutions";

export function App({ engine }: { engine: Engine }) {
  const page = { ...useHistory(engine), engine };
  const { position, views } = page.state;
  const counted = useJob(position, count(engine, position, false));
  const heat = useJob(position, views.includes("heat") && heatMap(engine, position));
  const solution = useSolution(page);
  const shown = valueOf(solution)?.added;
  return (
    <>
      <Result page={page} counted={counted} />
      <Play page={page} heat={heat} shown={shown} />
      <div class="side">
        <Solutions page={page} solution={solution} total={valueOf(counted)?.counts[0]} />
        <Setup page={page} />
        <EveryK page={page} />
        <Paste page={page} />
        <Share page={page} heat={valueOf(heat)} shown={shown} />
      </div>
    </>
  );
}
