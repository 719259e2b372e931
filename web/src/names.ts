// Sizes, squares and regions as text, in the command line's notation.

import { locate, MAX_SIDE, range, type Size } from "./position";

const LETTERS = 26;
const letter = (index: number) => String.fromCharCode(97 + (index % LETTERS));

export function parseNumber(what: string, text: string, least: number, most: number): number {
  const number = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
  if (number >= least && number <= most) return number;
  throw new Error(`${what} must be a whole number from ${least} to ${most}, not “${text}”`);
}

export const sizeName = ({ rows, cols }: Size) => (rows === cols ? `${rows}` : `${rows}x${cols}`);

export function parseSize(text: string): Size {
  const [, first = text, second = first] = /^(.*?)[x×](.*)$/i.exec(text) ?? [];
  const side = (digits: string) => parseNumber("a side", digits, 1, MAX_SIDE);
  return { rows: side(first), cols: side(second) };
}

/** Chess names its squares, as long as there are letters for the columns. */
const isChess = ({ cols }: Size) => cols <= LETTERS;
export const rowName = (size: Size, row: number) => `${isChess(size) ? size.rows - row : row + 1}`;
export const colName = (size: Size, col: number) => (isChess(size) ? letter(col) : `${col + 1}`);

export function squareName(size: Size, square: number): string {
  const [row, col] = locate(size, square);
  return isChess(size) ? colName(size, col) + rowName(size, row) : `r${row + 1}c${col + 1}`;
}

export const squareNames = (size: Size, squares: number[]) =>
  squares.map((square) => squareName(size, square));

/** It takes `b4`, and `r5c2` from the top left. */
export function parseSquare({ rows, cols }: Size, name: string): number {
  const [, file, rank, down, across] = /^(?:([a-z])(\d+)|r(\d+)c(\d+))$/i.exec(name) ?? [];
  const row = file ? rows - Number(rank) : Number(down) - 1;
  const col = file ? file.toLowerCase().charCodeAt(0) - 97 : Number(across) - 1;
  if (row >= 0 && row < rows && col >= 0 && col < cols) return row * cols + col;
  throw new Error(`“${name}” is not a square of the ${rows}x${cols} board`);
}

/** A to Z, then A1 to Z1, and so on. */
export const regionName = (region: number) =>
  letter(region).toUpperCase() + (region < LETTERS ? "" : `${Math.floor(region / LETTERS)}`);

export function parseRegionRow(row: string): number[] {
  if (!/^([A-Z]\d{0,3})*$/.test(row)) throw new Error(`“${row}” is not a row of capital letters`);
  const names = row.match(/[A-Z]\d*/g) ?? [];
  return names.map((name) => name.charCodeAt(0) - 65 + LETTERS * Number(name.slice(1)));
}

export const inRows = <T>({ rows, cols }: Size, cells: T[]) =>
  range(rows).map((row) => cells.slice(row * cols, (row + 1) * cols));
