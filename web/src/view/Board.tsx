import { useMemo } from "preact/hooks";
import type { Survey } from "../engine/protocol";
import { inRows, regionName, squareName } from "../names";
import { locate, type Position, range } from "../position";
import { brief, several } from "../words";

interface Props {
  position: Position;
  survey: Survey;
  heats?: string[];
  /** A solution's queens, or a hint's. */
  shown?: number[];
  cursor: number;
}

/** Hues a golden angle apart are never alike while there are few. */
export const regionColour = (region: number) =>
  `oklch(${region % 2 ? 0.8 : 0.87} 0.1 ${(85 + region * 137.5) % 360})`;

/** The squares, and what stands on them. A job's progress does not draw them again. */
export function Board({ position, survey, heats, shown, cursor }: Props) {
  return useMemo(
    () => (
      <>
        <Squares {...{ position, survey, heats, shown, cursor }} />
        <Lines position={position} clashes={survey.clashes} />
      </>
    ),
    [position, survey, heats, shown, cursor],
  );
}

function Squares({ position, survey, heats, shown = [], cursor }: Props) {
  const { rows, cols, regions, surface } = position;
  const sets = Object.entries({
    placed: position.placed,
    blocked: position.blocked,
    shown,
    attacked: survey.attacked,
    clashing: survey.clashes.flat(),
  }).map(([mark, squares]) => [mark, new Set(squares)] as const);
  const warmth = heats && scale(heats, position.placed);
  const words: Record<string, string> = {
    placed: survey.piece,
    shown: `suggested ${survey.piece}`,
  };

  function cell(square: number) {
    const [row, col] = locate(position, square);
    const marks = sets.filter(([, set]) => set.has(square)).map(([mark]) => mark);
    const hasPiece = marks.includes("placed") || marks.includes("shown");
    const isOpen = marks.every((mark) => mark === "shown");
    const [heat, region] = [isOpen ? heats?.[square] : undefined, regions[square]];
    const label = [
      squareName(position, square),
      ...marks.filter((it) => it !== "attacked" || !hasPiece).map((it) => words[it] ?? it),
      region !== undefined && `region ${regionName(region)}`,
      heat && `in ${several(heat, "solution")}`,
    ]
      .filter(Boolean)
      .join(", ");
    const isHot = heat && heat !== "0";
    return (
      <div
        role="gridcell"
        data-square={square}
        tabIndex={square === cursor ? 0 : -1}
        title={label}
        aria-label={label}
        class={[...marks, (rows - row + col) % 2 ? "dark" : "", isHot ? "hot" : ""].join(" ")}
        style={{
          "--region": region === undefined ? undefined : regionColour(region),
          "--heat": isHot ? warmth?.(heat) : undefined,
        }}
      >
        {hasPiece ? <Piece name={survey.piece} /> : heat && cols <= 20 && rows <= 20 && brief(heat)}
      </div>
    );
  }

  const kinds = [surface, heats ? "heated" : "", regions.length > 0 ? "painted" : ""];
  return (
    <div
      role="grid"
      class={kinds.join(" ")}
      aria-label={`${rows} by ${cols} board`}
      aria-describedby="help"
    >
      {inRows(position, range(rows * cols)).map((row) => (
        <div role="row">{row.map(cell)}</div>
      ))}
    </div>
  );
}

/** From 0 for the least used square to 1 for the most used, of those that are used and empty. */
function scale(heats: string[], placed: number[]) {
  const used = heats.filter((heat, square) => heat !== "0" && !placed.includes(square)).map(Number);
  const [least, most] = [Math.min(...used), Math.max(...used)];
  return (heat: string) => (most > least ? (Number(heat) - least) / (most - least) : 0.5);
}

const CROWN =
  "M27 70 17 34 35 51 36 24 46 48 50 20 54 48 64 24 65 51 83 34 73 70ZM26 75H74Q77 79 74 84H26Q23 79 26 75Z";
const TOWER =
  "M32 70 36 40 29 34V18H38V25H45V18H55V25H62V18H71V34L64 40 68 70ZM26 75H74Q77 79 74 84H26Q23 79 26 75Z";

function Piece({ name }: { name: string }) {
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <path d={name === "rook" ? TOWER : CROWN} />
    </svg>
  );
}

/** The borders of regions, and a line between each two queens that clash. */
function Lines({ position, clashes }: Pick<Props, "position"> & Pick<Survey, "clashes">) {
  const { rows, cols, regions } = position;
  const borders = regions.map((region, square) => {
    const [row, col] = locate(position, square);
    const above = row > 0 && regions[square - cols] !== region ? `M${col} ${row}h1` : "";
    return above + (col > 0 && regions[square - 1] !== region ? `M${col} ${row}v1` : "");
  });
  const links = clashes.map(([one, other]) => {
    const [[y, x], [toY, toX]] = [locate(position, one), locate(position, other)];
    // The line stops short of both pieces.
    const gap = 0.42 / Math.hypot(toX - x, toY - y);
    const point = (t: number) => `${x + 0.5 + t * (toX - x)} ${y + 0.5 + t * (toY - y)}`;
    return `M${point(gap)}L${point(1 - gap)}`;
  });
  return (
    <svg class="lines" viewBox={`0 0 ${cols} ${rows}`} aria-hidden="true">
      <path class="borders" d={borders.join("")} />
      <path class="clashes" d={links.join("")} />
    </svg>
  );
}
