import type { Counted } from "../engine/work";
import { squareNames } from "../names";
import type { Page } from "../useHistory";
import { type Job, useJob, valueOf } from "../useJob";
import { grouped, several } from "../words";
import { Pending } from "./Pending";

/** The count, or an estimate in its place, and what it says of the board. */
export function Result({ page, counted }: { page: Page; counted: Job<Counted> }) {
  const { engine, state } = page;
  const { position, views } = state;
  const exact = valueOf(counted);
  const isFar = counted.is === "failed" ? counted.isOutOfReach : "start" in counted;
  const isEstimating = views.includes("estimate") && isFar;
  const estimate = useJob(
    position,
    isEstimating && ((watch) => engine.ask({ ask: "estimate", position }, watch)),
  );
  const guess = valueOf(estimate);
  const digits = exact?.counts[0] ?? (guess?.isExact ? guess.figure : undefined);
  return (
    <section class="result" aria-label="The count">
      <div role="status">
        {digits !== undefined ? (
          <p class="figure" id="count" style={{ "--digits": digits.length }}>
            {grouped(digits).replaceAll(",", ",\u200b")}
          </p>
        ) : guess ? (
          <Estimate figure={guess.figure} />
        ) : (
          <p class="figure unknown" aria-hidden="true">
            {counted.is === "running" ? "…" : "?"}
          </p>
        )}
        <p class="caption">{caption(page, digits)}</p>
      </div>
      {exact && (
        <p class="how" title={`With the ${exact.kernel} kernel`}>
          Counted exactly, by {exact.method} on {several(exact.workers, "core")}
        </p>
      )}
      <Pending job={counted} what="count">
        {isFar && !isEstimating && (
          <button onClick={() => page.look({ views: [...views, "estimate"] })}>
            Estimate instead
          </button>
        )}
      </Pending>
      <Pending job={estimate} what="estimate" />
      {position.regions.length > 0 && <Puzzle page={page} />}
    </section>
  );
}

/** The engine writes it as in `1.23e45 +- 5%`. */
function Estimate({ figure }: { figure: string }) {
  const [mantissa, exponent, error] = figure.split(/e| \+- /);
  return (
    <p class="figure" id="estimate">
      ≈ {mantissa} × 10<span class="unseen"> to the power </span>
      <sup>{exponent}</sup> <small>an estimate, with a standard error of {error}</small>
    </p>
  );
}

function caption({ state: { position }, survey }: Page, digits?: string): string {
  const { rows, cols, k, placed, surface } = position;
  const queens = several(k, survey.piece, survey.plural);
  const [clash] = survey.clashes;
  const ways = digits === "1" ? "way" : "ways";
  if (clash)
    return `${ways}, since ${squareNames(position, clash).join(" and ")} attack each other`;
  if (placed.length > k) return `${ways}, since more than ${queens} are placed`;
  if (placed.length === k && k > 0) return `Solved: ${queens}, and none attacks another`;
  const more = several(k - placed.length, `more ${survey.piece}`, `more ${survey.plural}`);
  if (placed.length > 0) return `${ways} to place ${more}`;
  const size = `${rows}\u00a0×\u00a0${cols}`;
  return `${ways} to place ${queens} on ${surface === "plane" ? size : `a ${surface} of ${size}`}`;
}

/** A puzzle is its regions and its blocked squares, whatever the player has placed so far. */
function Puzzle({ page: { engine, state } }: { page: Page }) {
  const position = { ...state.position, placed: [] };
  const job = useJob(position, (watch) =>
    engine.ask({ ask: "list", position, skip: 0, take: 2 }, watch),
  );
  const [found, regions] = [valueOf(job)?.length, new Set(position.regions).size];
  const verdicts = ["no solution", "exactly one solution", "more than one solution"];
  return (
    <>
      <p role="status" id="puzzle" class={found === 1 ? "verdict good" : "verdict"}>
        {found !== undefined && `This puzzle has ${verdicts[found] ?? ""}.`}
        {regions < position.k && ` Paint ${several(position.k - regions, "more region")}.`}
      </p>
      <Pending job={job} what="test of the puzzle" />
    </>
  );
}
