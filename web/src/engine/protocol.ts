// What the binding, in web/binding, can be asked. Counts are decimal digits, which nothing rounds.

import type { Position } from "../position";

export interface Survey {
  /** The piece, as the engine spells it. */
  piece: string;
  plural: string;
  attacked: number[];
  /** The first thousand pairs of queens that attack each other. */
  clashes: [number, number][];
}

export interface Plan {
  /** For one native thread. */
  seconds: number;
  bytes: number;
  units: number;
  method: string;
  kernel: string;
}

export interface HeatMap {
  count: string;
  /** For each square, the solutions that have a queen on it. */
  heats: string[];
}

export interface Paste {
  text: string;
  content: string;
  numbers?: string;
  star?: string;
  maxSide: number;
}

export interface Reading {
  /** The first board, or the `nth` placement. None if it has a side over `maxSide`. */
  position: Position | null;
  /** The boards or the placements in the text. */
  total: number;
  /** The `nth`, from 1, is the first invalid one if there is any. Its verdict is as `check` prints. */
  checked?: { invalid: number; nth: number; verdict: string };
}

/** Each question's details beside the position, and its answer. */
interface Questions {
  survey: [unknown, Survey];
  plan: [{ everyK: boolean }, Plan];
  count: [{ everyK: boolean }, string[]];
  /** One share of a count, as the text of its checkpoint. */
  shard: [{ everyK: boolean; index: number; of: number }, string];
  merge: [{ shards: string[] }, string[]];
  /** The seconds that one native thread would take. */
  planHeat: [unknown, number];
  heat: [unknown, HeatMap];
  estimate: [unknown, { figure: string; isExact: boolean }];
  solve: [unknown, number[] | null];
  list: [{ skip: number; take: number }, number[][]];
  sample: [{ seed: number }, { queens: number[] | null; isUniform: boolean }];
  /** SVG. */
  draw: [{ queens: number[] }, string];
  drawHeat: [HeatMap, string];
  read: [Paste, Reading];
}

export type Ask = keyof Questions;
export type Request<A extends Ask = Ask> = { ask: A; position: Position } & Questions[A][0];
export type Answer<A extends Ask> = Questions[A][1];

/** The `kind` is the library's `ErrorKind`. A crash has none. */
export type Outcome = { answer: unknown } | { error: string; kind?: string };
export type Message = Outcome | { progress: number };

export class EngineError extends Error {
  constructor(
    message: string,
    readonly kind?: string,
  ) {
    super(message);
  }
}

export function unwrap<A extends Ask>(outcome: Outcome): Answer<A> {
  if ("error" in outcome) throw new EngineError(outcome.error, outcome.kind);
  return outcome.answer as Answer<A>;
}
