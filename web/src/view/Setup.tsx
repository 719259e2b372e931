import { useState } from "preact/hooks";
import { parseK } from "../address";
import { parseSize, sizeName } from "../names";
import { PUZZLE_PIECE, resize, SURFACES } from "../position";
import type { Page } from "../useHistory";
import { Select, Stepper, Text } from "./controls";

const PIECES = [
  "queen",
  "semi-queen",
  "amazon",
  "empress",
  "rook",
  PUZZLE_PIECE,
  "queen+nightrider",
];
const OTHER = "other…";

export function Setup({ page: { state, edit } }: { page: Page }) {
  const { rows, cols, k, piece, surface } = state.position;
  const [isTyping, setTyping] = useState(false);
  const isOther = isTyping || !PIECES.includes(piece);
  return (
    <section aria-labelledby="setup">
      <h2 id="setup">The problem</h2>
      <div class="fields">
        <Stepper
          label="Size"
          hint="as in 8 or 5x9"
          value={sizeName(state.position)}
          step={(by) => sizeName({ rows: rows + by, cols: cols + by })}
          onChange={(text) => edit((old) => resize(old, parseSize(text)))}
        />
        <Stepper
          label="Queens"
          value={`${k}`}
          step={(by) => `${k + by}`}
          onChange={(text) => edit((old) => ({ ...old, k: parseK(text) }))}
        />
        <Select
          label="Piece"
          value={isOther ? OTHER : piece}
          options={[...PIECES, OTHER]}
          onChange={(piece) => {
            setTyping(piece === OTHER);
            if (piece !== OTHER) edit((old) => ({ ...old, piece }));
          }}
        />
        <Select
          label="Surface"
          value={surface}
          options={SURFACES}
          onChange={(surface) => edit((old) => ({ ...old, surface }))}
        />
        {isOther && (
          <label class="wide">
            Moves, as in rook+knight or queen+leaper:1,3
            <Text value={piece} onChange={(piece) => edit((old) => ({ ...old, piece }))} />
          </label>
        )}
      </div>
    </section>
  );
}
