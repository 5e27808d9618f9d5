// The only repeats in the suites. A request is sent again when the engine's answer names one of its own passing
// faults (docs/protocol/lifecycle.md). A failed test is never run again.
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** The status of each error that means the engine did nothing with the request. */
const NOT_ACCEPTED = new Map([
  ["depot.overloaded", 503],
  ["actor.no_runner_config_configured", 400], // Engine 2 learns of a pool a moment after it accepts the pool's first host.
]);

/** How long to wait before repeating the request that got this answer, or undefined if the answer stands. */
async function pauseAfter(answer) {
  if (![...NOT_ACCEPTED.values()].includes(answer.status)) return undefined;
  const error = await answer.clone().json().catch(() => undefined);
  if (NOT_ACCEPTED.get(`${error?.group}.${error?.code}`) !== answer.status) return undefined;
  return error.metadata?.retry_after_ms ?? 100;
}

/** Wraps `fetch`. A body that is a stream cannot be sent twice, so its first answer stands. */
export const outlastingEngineFaults = (fetch) => async (input, init) => {
  if (init?.body?.[Symbol.asyncIterator]) return fetch(input, init);
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const answer = await fetch(input instanceof Request ? input.clone() : input, init);
    const pauseMs = await pauseAfter(answer);
    if (pauseMs === undefined || Date.now() + pauseMs > deadline) return answer;
    await sleep(pauseMs);
  }
};
