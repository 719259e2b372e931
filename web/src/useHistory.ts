import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { parseAddress, type State, toAddress } from "./address";
import type { Engine } from "./engine/engine";
import { isSame, type Position, START } from "./position";
import { messageOf } from "./useJob";

interface History {
  state: State;
  /** For undo, with the latest last. */
  earlier: Position[];
  /** Why the last change was refused. */
  error?: string;
}

/** The state, kept in step with the address. A change that is refused leaves the state as it was. */
export function useHistory(engine: Engine) {
  /** `propose` may throw, and so does the engine if it finds fault with the position. */
  function advance(now: History, propose: () => State, context = ""): History {
    try {
      const { position, ...rest } = propose();
      const next = { ...position, piece: engine.now({ ask: "survey", position }).piece };
      const old = now.state.position;
      if (isSame(next, old)) return { state: { ...rest, position: old }, earlier: now.earlier };
      return { state: { ...rest, position: next }, earlier: [...now.earlier, old] };
    } catch (error) {
      return { ...now, error: context + messageOf(error) };
    }
  }
  const follow = (now: History) =>
    advance(now, () => parseAddress(location.hash), "the address is not understood: ");

  const [now, setNow] = useState<History>(() => ({
    ...follow({ state: { position: START, views: [] }, earlier: [] }),
    earlier: [],
  }));
  useLayoutEffect(() => {
    onpopstate = () => setNow(follow);
  }, []);

  function commit(next: History) {
    setNow(next);
    const address = toAddress(next.state);
    if (!next.error && address !== location.hash) history.pushState(null, "", address);
  }
  /** A new position ends what was asked of the old one alone. */
  const moved = (position: Position): State => ({
    position,
    views: now.state.views.filter((view) => view !== "estimate"),
  });
  const { position } = now.state;
  const last = now.earlier.at(-1);
  return {
    ...now,
    survey: useMemo(() => engine.now({ ask: "survey", position }), [position]),
    look: (change: Partial<State>) => commit(advance(now, () => ({ ...now.state, ...change }))),
    edit: (change: (old: Position) => Position) =>
      commit(advance(now, () => moved(change(position)))),
    undo: last && (() => commit({ state: moved(last), earlier: now.earlier.slice(0, -1) })),
  };
}

export type Page = ReturnType<typeof useHistory> & { engine: Engine };
