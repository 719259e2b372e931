import { count } from "../engine/work";
import type { Page } from "../useHistory";
import { useJob, valueOf } from "../useJob";
import { grouped } from "../words";
import { Switch } from "./controls";
import { Pending } from "./Pending";

/** The counts for every number of queens, as a chart and a table. */
export function EveryK({ page }: { page: Page }) {
  const { position, views } = page.state;
  const board = { ...position, k: 0 };
  const job = useJob(board, views.includes("table") && count(page.engine, board, true));
  const counts = valueOf(job)?.counts;
  return (
    <section aria-labelledby="every">
      <h2 id="every">
        <Switch page={page} view="table">
          Every number of queens
        </Switch>
      </h2>
      <Pending job={job} what="table" />
      {counts && <Chart counts={counts} current={position.k} />}
      {counts && (
        <table>
          <thead>
            <tr>
              <th scope="col">Queens</th>
              <th scope="col">Ways</th>
            </tr>
          </thead>
          <tbody>
            {counts.map((count, k) => (
              <tr aria-current={k === position.k}>
                <th scope="row">{k}</th>
                <td>{grouped(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

const [WIDTH, HEIGHT, LEFT, TOP, FLOOR] = [360, 150, 34, 8, 132];

/** The scale is logarithmic, and starts at a tenth so that a count of 1 has a bar. */
function Chart({ counts, current }: { counts: string[]; current: number }) {
  const powers = Math.max(...counts.map((count) => count.length));
  const y = (power: number) => FLOOR - ((FLOOR - TOP) * (power + 1)) / (powers + 1);
  const log = (digits: string) => digits.length + Math.log10(Number(`0.${digits}`));
  const pitch = (WIDTH - LEFT) / counts.length;
  const ticks = [0, 1, 2, 3, 4].map((nth) => nth * Math.ceil(powers / 4));
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img">
      <title>The table's counts as bars, on a logarithmic scale</title>
      {ticks
        .filter((power) => power <= powers)
        .map((power) => (
          <g transform={`translate(0 ${y(power)})`}>
            <path d={`M${LEFT} 0H${WIDTH}`} />
            <text y="4">
              10<tspan dy="-4">{power}</tspan>
            </text>
          </g>
        ))}
      {counts.map((count, k) => (
        <g transform={`translate(${LEFT + pitch * (k + 0.5)})`} class={k === current ? "now" : ""}>
          {count !== "0" && (
            <rect
              x={-0.4 * pitch}
              width={0.8 * pitch}
              y={y(log(count))}
              height={FLOOR - y(log(count))}
            />
          )}
          {k % Math.ceil(counts.length / 17) === 0 && (
            <text y={HEIGHT - 4} text-anchor="middle">
              {k}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
