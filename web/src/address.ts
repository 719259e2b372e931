// The page's state, and the two texts that hold it: its address and its command line.

import * as names from "./names";
import { ascending, MAX_SIDE, type Position, PUZZLE_PIECE, shorterSide, START } from "./position";

const VIEWS = ["heat", "table", "estimate"] as const;
export type View = (typeof VIEWS)[number];

/** A solution to show. The `number` is its place in order, from 1, or a random one's seed. */
export type Show = { kind: "any" | "hint" } | { kind: "nth" | "random"; number: number };

export interface State {
  position: Position;
  views: View[];
  show?: Show;
}

const KEYS = [
  "size",
  "k",
  "piece",
  "surface",
  "place",
  "block",
  "regions",
  "view",
  "show",
] as const;
const defaultPiece = (regions: number[]) => (regions.length > 0 ? PUZZLE_PIECE : START.piece);

/** As in `#size=8&place=b4,c6&view=heat`. What is as by default is left out. */
export function toAddress({ position, views, show }: State): string {
  const { k, piece, surface, placed, blocked, regions } = position;
  const rows = regions.length > 0 ? names.inRows(position, regions.map(names.regionName)) : [];
  const values: Record<(typeof KEYS)[number], string> = {
    size: names.sizeName(position),
    k: k === shorterSide(position) ? "" : `${k}`,
    piece: piece === defaultPiece(regions) ? "" : piece,
    surface: surface === START.surface ? "" : surface,
    place: names.squareNames(position, placed).join(),
    block: names.squareNames(position, blocked).join(),
    regions: rows.map((row) => row.join("")).join("-"),
    view: views.join(),
    show: show ? Object.values(show).join(":") : "",
  };
  const pairs = KEYS.filter((key) => values[key]).map((key) => `${key}=${values[key]}`);
  return `#${pairs.join("&")}`;
}

/** It leaves the piece, the surface and the marks for the engine to judge. */
export function parseAddress(hash: string): State {
  // A `+` joins the parts of a piece, and is no space.
  const given = new URLSearchParams(hash.replace(/^#/, "").replaceAll("+", "%2B"));
  for (const key of given.keys()) {
    oneOf("key", key, KEYS);
    if (given.getAll(key).length > 1) throw new Error(`“${key}” is given twice`);
  }
  const list = (key: string, separator = ",") => given.get(key)?.split(separator) ?? [];
  const size = names.parseSize(given.get("size") ?? names.sizeName(START));
  const squares = (key: string) => ascending(list(key).map((it) => names.parseSquare(size, it)));
  const rows = list("regions", "-").map(names.parseRegionRow);
  if (rows.length > 0 && (rows.length !== size.rows || rows.some((r) => r.length !== size.cols))) {
    throw new Error(`the regions must be ${size.rows} rows of ${size.cols} letters`);
  }
  const [regions, show] = [rows.flat(), given.get("show")];
  return {
    position: {
      ...size,
      k: parseK(given.get("k") ?? `${shorterSide(size)}`),
      piece: given.get("piece") ?? defaultPiece(regions),
      surface: given.get("surface") ?? START.surface,
      placed: squares("place"),
      blocked: squares("block"),
      regions,
    },
    views: list("view").map((view) => oneOf("view", view, VIEWS)),
    show: show === null ? undefined : parseShow(show),
  };
}

export const parseK = (text: string) =>
  names.parseNumber("the number of queens", text, 0, MAX_SIDE);

function parseShow(text: string): Show {
  const [, name = text, digits = ""] = /^(nth|random):(.*)$/.exec(text) ?? [];
  const kind = oneOf("solution to show", name, ["any", "hint", "nth", "random"] as const);
  if (kind === "any" || kind === "hint") return { kind };
  return { kind, number: names.parseNumber(`the number after ${kind}:`, digits, 1, 1e9) };
}

function oneOf<T extends string>(what: string, name: string, known: readonly T[]): T {
  const found = known.find((other) => other === name);
  if (found) return found;
  throw new Error(`no ${what} is called “${name}”; there are ${known.join(", ")}`);
}

/** For a POSIX shell. The piece is as the engine spells it, so nothing needs quotes. */
export function commandLine(position: Position, command = "", k = `${position.k}`): string {
  const { piece, surface, placed, blocked, regions } = position;
  const option = (name: string, value: string) => (value ? `--${name} ${value}` : "");
  const rows = names.inRows(position, regions);
  const hasLetters = regions.every((region) => names.regionName(region).length === 1);
  const lines = rows.map((row) => (hasLetters ? row.map(names.regionName).join("") : row.join()));
  const words = [
    regions.length > 0 ? `printf '%s\\n' ${lines.join(" ")} |` : "",
    "queencount",
    command,
    regions.length > 0 ? `- ${k} --regions` : `${names.sizeName(position)} ${k}`,
    option("piece", piece === defaultPiece(regions) ? "" : piece),
    surface === START.surface ? "" : `--${surface}`,
    option("place", names.squareNames(position, placed).join()),
    option("block", names.squareNames(position, blocked).join()),
  ];
  return words.filter(Boolean).join(" ");
}
