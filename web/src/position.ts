// A board with its marks, and the edits that a player makes. No rule of attack is known here.

/** Squares are numbers, from 0 in reading order. Lists of them ascend. */
export interface Position {
  rows: number;
  cols: number;
  /** The queens of a solution, placed ones included. */
  k: number;
  piece: string;
  surface: string;
  placed: number[];
  blocked: number[];
  /** Each square's region, or nothing. */
  regions: number[];
}

export type Size = Pick<Position, "rows" | "cols">;

export const MAX_SIDE = 100;
export const SURFACES = ["plane", "cylinder", "torus"];
/** The piece of the daily puzzle, and so the default where there are regions. */
export const PUZZLE_PIECE = "rook+king";

export const START: Position = {
  rows: 8,
  cols: 8,
  k: 8,
  piece: "queen",
  surface: "plane",
  placed: [],
  blocked: [],
  regions: [],
};

export const range = (length: number) => Array.from({ length }, (_, index) => index);
export const ascending = (squares: Iterable<number>) => [...new Set(squares)].sort((a, b) => a - b);
export const shorterSide = ({ rows, cols }: Size) => Math.min(rows, cols);
export const locate = ({ cols }: Size, square: number) =>
  [Math.floor(square / cols), square % cols] as const;

const FIELDS = Object.keys(START);
export const isSame = (one: Position, other: Position) =>
  JSON.stringify(one, FIELDS) === JSON.stringify(other, FIELDS);

/** The same without `squares`, where they held a queen or a block. */
export function erase(position: Position, squares: number[]): Position {
  const isKept = (square: number) => !squares.includes(square);
  const { placed, blocked } = position;
  return { ...position, placed: placed.filter(isKept), blocked: blocked.filter(isKept) };
}

/** Marks `squares`, unless the first has that mark already: then it takes that mark off them. */
export function toggle(
  position: Position,
  mark: "placed" | "blocked",
  squares: number[],
): Position {
  const had = (square: number | undefined) => position[mark].some((other) => other === square);
  if (had(squares[0])) return erase(position, squares.filter(had));
  return { ...erase(position, squares), [mark]: ascending([...position[mark], ...squares]) };
}

/** The first stroke turns the board into a puzzle, all of whose other squares are region 0. */
export function paint(position: Position, region: number, squares: number[]): Position {
  const { rows, cols, regions, piece } = position;
  return {
    ...position,
    piece: regions.length === 0 && piece === START.piece ? PUZZLE_PIECE : piece,
    regions: range(rows * cols).map((at) => (squares.includes(at) ? region : (regions[at] ?? 0))),
  };
}

/** Takes off the queens and the blocks, or if there are none, the regions. */
export function clear(position: Position): Position {
  const { placed, blocked, regions, piece } = position;
  if (placed.length + blocked.length > 0) return { ...position, placed: [], blocked: [] };
  const wasPuzzle = regions.length > 0 && piece === PUZZLE_PIECE;
  return { ...position, regions: [], piece: wasPuzzle ? START.piece : piece };
}

/** The bottom left corner stays, so that each mark keeps its name. A full board stays full. */
export function resize(position: Position, { rows, cols }: Size): Position {
  const move = (squares: number[]) =>
    squares.flatMap((square) => {
      const [row, col] = locate(position, square);
      const lowered = row + rows - position.rows;
      return lowered >= 0 && col < cols ? [lowered * cols + col] : [];
    });
  const regionAt = (square: number) => {
    const [row, col] = locate({ rows, cols }, square);
    const nearest = Math.max(row - rows + position.rows, 0) * position.cols;
    return position.regions[nearest + Math.min(col, position.cols - 1)] ?? 0;
  };
  const side = Math.min(rows, cols);
  return {
    ...position,
    rows,
    cols,
    k: position.k === shorterSide(position) ? side : Math.min(position.k, side),
    placed: move(position.placed),
    blocked: move(position.blocked),
    regions: position.regions.length > 0 ? range(rows * cols).map(regionAt) : [],
  };
}
