// The rig repeats a request on the engine's passing faults, and on nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { outlastingEngineFaults } from "./engine-faults.mjs";

const error = (status, group, code) => Response.json({ group, code, metadata: { retry_after_ms: 1 } }, { status });

/** Returns the status that the caller sees, and the body of each request that was sent. */
async function exchange(firstAnswer, ...request) {
  const answers = [firstAnswer, new Response("done")];
  const sent = [];
  const engine = async (input, init) => (sent.push(await new Request(input, init).text()), answers.shift());
  const answer = await outlastingEngineFaults(engine)(...request);
  assert.ok(await answer.text(), "the answer's body is still there");
  return [answer.status, sent];
}

const url = "http://127.0.0.1/actors";
const post = { method: "POST", body: "x" };

test("an overloaded engine is asked again, with the same body", async () => {
  assert.deepEqual(await exchange(error(503, "depot", "overloaded"), url, post), [200, ["x", "x"]]);
  assert.deepEqual(await exchange(error(503, "depot", "overloaded"), new Request(url, post)), [200, ["x", "x"]]);
});

test("any other failure stands", async () => {
  for (const answer of [error(503, "actor", "overloaded"), error(500, "depot", "overloaded"), new Response("busy", { status: 503 })]) {
    assert.deepEqual(await exchange(answer, url, post), [answer.status, ["x"]]);
  }
});

test("a streamed body is sent once", async () => {
  const streamed = { method: "POST", body: new Blob(["x"]).stream(), duplex: "half" };
  assert.deepEqual(await exchange(error(503, "depot", "overloaded"), url, streamed), [503, ["x"]]);
});
