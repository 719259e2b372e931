import { useEffect, useState } from "preact/hooks";
import type { Paste as Pasted, Reading } from "../engine/protocol";
import { parseSquare, squareName } from "../names";
import { isSame, MAX_SIDE, type Position } from "../position";
import type { Page } from "../useHistory";
import { useJob, valueOf } from "../useJob";
import { grouped, several } from "../words";
import { Select } from "./controls";
import { Pending } from "./Pending";

const CONTENTS = {
  solutions: "solutions of any size",
  placements: "solutions of the problem above",
  board: "a board, with any marks",
  regions: "a puzzle's regions",
};
const NUMBERS = {
  "": "as they seem",
  columns: "columns, from 1",
  columns0: "columns0, from 0",
  digits: "digits, from 1",
  digits0: "digits0, from 0",
  pairs: "pairs, from 1",
  pairs0: "pairs0, from 0",
  matrix: "matrix: 1 is a queen",
  free: "free: 1 is free",
  blocked: "blocked: 1 is blocked",
};
const STARS = { "": "as it seems", queen: "a queen", blocked: "blocked", free: "free" };

export function Paste({ page }: { page: Page }) {
  const [form, setForm] = useState({ text: "", content: "solutions", numbers: "", star: "" });
  const [sent, setSent] = useState<Sent>();
  const { position } = page.state;
  const set = (key: keyof typeof form) => (value: string) => setForm({ ...form, [key]: value });
  function send() {
    const [numbers, star] = [form.numbers || undefined, form.star || undefined];
    const paste = { ...form, text: form.text.toWellFormed(), numbers, star, maxSide: MAX_SIDE };
    setSent({ paste, position, serial: (sent?.serial ?? 0) + 1 });
  }
  return (
    <section aria-labelledby="paste">
      <h2 id="paste">Paste a board, or your program's output</h2>
      <textarea
        aria-labelledby="paste"
        rows={4}
        spellcheck={false}
        wrap="off"
        placeholder={"A grid, FEN, a log, or as in\n[0, 4, 7, 5, 2, 6, 1, 3]"}
        value={form.text}
        onInput={(event) => set("text")(event.currentTarget.value)}
      />
      <div class="fields">
        <Select
          class="wide"
          label="The text is"
          options={CONTENTS}
          value={form.content}
          onChange={set("content")}
        />
        <Select
          label="Numbers (--as)"
          options={NUMBERS}
          value={form.numbers}
          onChange={set("numbers")}
        />
        <Select label="A * (--star)" options={STARS} value={form.star} onChange={set("star")} />
      </div>
      <button class="main" onClick={send}>
        Read it
      </button>
      <Verdict page={page} sent={sent} />
    </section>
  );
}

interface Sent {
  paste: Pasted;
  /** The position that it is read for. */
  position: Position;
  /** It tells two readings of one text apart. */
  serial: number;
}

/** Reads what was sent, and puts it on the board. Its verdict stands until the board changes. */
function Verdict({ page, sent }: { page: Page; sent?: Sent }) {
  const job = useJob(
    sent?.serial,
    sent &&
      ((watch) => page.engine.ask({ ask: "read", position: sent.position, ...sent.paste }, watch)),
  );
  const reading = valueOf(job);
  useEffect(() => {
    const read = reading?.position;
    if (read) page.edit(() => read);
  }, [reading]);
  const isCurrent =
    reading && sent && isSame(reading.position ?? sent.position, page.state.position);
  const tone = reading?.checked && (reading.checked.invalid > 0 ? "bad" : "good");
  return (
    <>
      <p role="status" id="verdict" class={`verdict ${tone ?? ""}`}>
        {isCurrent && describe(reading)}
      </p>
      <Pending job={job} what="reading" />
    </>
  );
}

function describe({ position, total, checked }: Reading): string {
  const unshown = position ? "" : ` The page shows boards of 1 to ${MAX_SIDE} squares a side.`;
  if (!checked) {
    if (!position) return `That board does not fit.${unshown}`;
    return total > 1 ? `This is the first of ${grouped(total)} boards.` : "This is the board.";
  }
  const { invalid, nth, verdict } = checked;
  if (invalid === 0) return (total > 1 ? `All ${grouped(total)} are valid.` : "Valid.") + unshown;
  const which = `Invalid: ${grouped(invalid)} of ${grouped(total)}. In number ${grouped(nth)},`;
  return `${total > 1 ? which : "Invalid:"} ${fault(verdict, position)}.${unshown}`;
}

/** Puts a verdict of `check` in words, with the squares named as the board has them. */
function fault(verdict: string, position: Position | null): string {
  const [, first = "", second = ""] = verdict.split(" ");
  const name = (word: string) =>
    position ? squareName(position, parseSquare(position, word)) : word;
  if (first === "blocked") return `a queen is on the blocked square ${name(second)}`;
  if (first === "queens") {
    return `there ${second === "1" ? "is" : "are"} ${several(second, "queen")}, ${position ? `not ${position.k}` : "which is the wrong number"}`;
  }
  return /^r\d/.test(first) ? `${name(first)} and ${name(second)} attack each other` : verdict;
}
