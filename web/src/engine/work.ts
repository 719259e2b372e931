// Work that may take long: how it is spread over the cores, and how long it should take.

import { type Position, range } from "../position";
import type { Engine, Watch } from "./engine";
import type { HeatMap } from "./protocol";

/** The planner forecasts for native code, and Q(18) takes about this many times as long here. */
const SLOWDOWN = 4;
/** Below this many native seconds, starting more workers costs more than it saves. */
const ONE_WORKER_SECONDS = 0.05;
const ALL_WORKERS_BYTES = 2 ** 31;
/** The wait before all cores start, so that a run of quick edits does not start them each time. */
const SETTLE_MS = 150;

/** It calls `confirm` with its forecast, in seconds, before it starts on anything long. */
export type Work<T> = (watch: Watch, confirm: (seconds: number) => Promise<void>) => Promise<T>;

export interface Counted {
  /** One count, or those for k from 0 up. */
  counts: string[];
  method: string;
  kernel: string;
  workers: number;
}

export function count(engine: Engine, position: Position, everyK: boolean): Work<Counted> {
  return async (watch, confirm) => {
    const question = { position, everyK };
    const { seconds, bytes, units, ...how } = await engine.ask({ ask: "plan", ...question }, watch);
    const most = Math.min(navigator.hardwareConcurrency, units, ALL_WORKERS_BYTES / bytes);
    const workers = seconds < ONE_WORKER_SECONDS ? 1 : Math.max(Math.floor(most), 1);
    await confirm((seconds * SLOWDOWN) / workers);
    if (workers > 1) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

    const counts = await (workers > 1
      ? countInShards(engine, question, workers, watch)
      : engine.ask({ ask: "count", ...question }, watch));
    return { counts, ...how, workers };
  };
}

async function countInShards(
  engine: Engine,
  question: { position: Position; everyK: boolean },
  of: number,
  { signal, onProgress }: Watch,
): Promise<string[]> {
  const done = range(of).fill(0);
  const shard = (index: number) => {
    const report = (progress: number) => {
      done[index] = progress;
      onProgress?.(done.reduce((a, b) => a + b) / of);
    };
    return engine.ask({ ask: "shard", ...question, index, of }, { signal, onProgress: report });
  };
  const shards = await Promise.all(range(of).map(shard));
  return engine.ask({ ask: "merge", position: question.position, shards }, { signal });
}

export function heatMap(engine: Engine, position: Position): Work<HeatMap> {
  return async (watch, confirm) => {
    await confirm((await engine.ask({ ask: "planHeat", position }, watch)) * SLOWDOWN);
    return engine.ask({ ask: "heat", position }, watch);
  };
}
