import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { colName, rowName } from "../names";
import { locate, range, type Size } from "../position";

interface Props {
  size: Size;
  /** One square was picked, or a drag has ended. */
  onUse: (squares: number[]) => void;
  /** It is shown a drag's squares so far, and nothing at its end. Without it, a finger scrolls. */
  onDrag?: (squares?: number[]) => void;
  /** Any other key, in lower case. It says whether it has a meaning. */
  onKey: (key: string, square: number) => boolean;
  /** The squares, each with its `data-square`. The one at the cursor takes the focus. */
  children: (cursor: number) => ComponentChildren;
}

const MAX_LABELS = 26;

function squareAt(element: EventTarget | null): number | undefined {
  const cell = element instanceof Element ? element.closest("[data-square]") : null;
  return cell ? Number(cell.getAttribute("data-square")) : undefined;
}

/** The frame of the board, which turns mouse, touch and keys into squares. */
export function Grid({ size, onUse, onDrag, onKey, children }: Props) {
  const { rows, cols } = size;
  const [focused, setFocused] = useState(0);
  const cursor = Math.min(focused, rows * cols - 1);
  const frame = useRef<HTMLDivElement>(null);
  const drag = useRef<number[]>([]);
  const hasDragged = useRef(false);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, col] = locate(size, cursor);
    const moves: Record<string, number> = {
      ArrowUp: row > 0 ? -cols : 0,
      ArrowDown: row < rows - 1 ? cols : 0,
      ArrowLeft: col > 0 ? -1 : 0,
      ArrowRight: col < cols - 1 ? 1 : 0,
      Home: -col,
      End: cols - 1 - col,
    };
    const move = moves[event.key];
    if (move !== undefined) {
      frame.current?.querySelector<HTMLElement>(`[data-square="${cursor + move}"]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") onUse([cursor]);
    else if (!onKey(event.key.toLowerCase(), cursor)) return;
    event.preventDefault();
  }

  function onPointerDown(event: PointerEvent) {
    const square = squareAt(event.target);
    drag.current = onDrag && event.button === 0 && square !== undefined ? [square] : [];
    hasDragged.current = false;
  }

  function onPointerMove(event: PointerEvent) {
    if (drag.current.length === 0 || event.buttons === 0) return;
    // A touch keeps its first target, so ask what is under it now.
    const square = squareAt(document.elementFromPoint(event.clientX, event.clientY));
    if (square === undefined || drag.current.includes(square)) return;
    // From here on the drag's end comes to the frame, even from outside it.
    frame.current?.setPointerCapture(event.pointerId);
    hasDragged.current = true;
    drag.current = [...drag.current, square];
    onDrag?.(drag.current);
  }

  function endDrag(event: PointerEvent) {
    if (drag.current.length > 1 && event.type === "pointerup") onUse(drag.current);
    drag.current = [];
    onDrag?.();
  }

  // A screen reader clicks with no pointer at all, and so with a detail of 0.
  function onClick(event: MouseEvent) {
    const square = squareAt(event.target);
    if (square !== undefined && !(hasDragged.current && event.detail > 0)) onUse([square]);
  }

  const labels = (side: number, name: typeof rowName) => {
    const every = side > MAX_LABELS ? 5 : 1;
    return range(side).map((nth) => (
      <span>{Number(name(size, nth)) % every ? "" : name(size, nth)}</span>
    ));
  };
  return (
    <div class="frame" style={{ "--rows": rows, "--cols": cols }}>
      <div class="ranks" aria-hidden="true">
        {labels(rows, rowName)}
      </div>
      <div
        ref={frame}
        class={onDrag ? "squares draggable" : "squares"}
        onKeyDown={onKeyDown}
        onFocusIn={(event) => setFocused(squareAt(event.target) ?? cursor)}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={endDrag}
        onPointerCancel={endDrag}
        onClick={onClick}
      >
        {children(cursor)}
      </div>
      <div class="files" aria-hidden="true">
        {labels(cols, colName)}
      </div>
    </div>
  );
}
