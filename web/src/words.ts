// Numbers and messages for people.

export const grouped = (digits: string | number) => BigInt(digits).toLocaleString("en");

/** As in "1 solution" and "92 solutions". */
export const several = (count: string | number, one: string, more = `${one}s`) =>
  `${grouped(count)} ${String(count) === "1" ? one : more}`;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** Rounded to fit a square, as in "1.2M". */
export function brief(digits: string): string {
  if (digits.length <= 4) return digits;
  return digits.length <= 14
    ? compact.format(BigInt(digits))
    : `${digits.charAt(0)}e${digits.length - 1}`;
}

const UNITS = { year: 31_557_600, day: 86_400, hour: 3600, minute: 60, second: 1 };

export function duration(seconds: number): string {
  const [unit, length] = Object.entries(UNITS).find(([, it]) => seconds >= 2 * it) ?? ["second", 1];
  return several(Math.round(Number((seconds / length).toPrecision(2))), unit);
}

/** The engine's messages start in lower case, and have no full stop. */
export const sentence = (message: string) =>
  `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
