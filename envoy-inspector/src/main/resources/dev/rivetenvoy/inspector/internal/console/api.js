// Talks to the console's server.

/** Keeps the digits of a number that JavaScript would round, so that showing or editing a value never alters it. */
export const parse = (text) =>
  JSON.parse(text, (name, value, { source }) => (typeof value === "number" && String(value) !== source ? JSON.rawJSON(source) : value));

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const ADVICE = {
  "inspector.unauthorized": "The host refused the inspector's token. Give the host and the console the same RIVET_INSPECTOR_TOKEN.",
  "actor.route_not_found": "This actor's host has no inspector. Add envoy-inspector to its class path.",
};

/** Returns the response, or throws an error that has its `status`. */
export async function send(method, path, { query = {}, body } = {}) {
  const search = Object.entries(query)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const response = await fetch(`api/${path}?${search.join("&")}`, {
    method,
    headers: { "x-console-key": sessionStorage.getItem("key") ?? "" },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The console's server does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const { group, code, message } = await response.json().catch(() => ({}));
  const fullCode = `${group}.${code}`;
  const text = message ? message + (code ? ` (${fullCode})` : "") : `The answer was ${response.status}. Only typed actors have an inspector.`;
  throw Object.assign(new Error(ADVICE[fullCode] ?? text), { status: response.status });
}

export const request = async (...args) => parse(await (await send(...args)).text());

/** The inspector of one actor. */
export class Inspector {
  constructor(id) {
    this.base = `actors/${id}/`;
  }

  /** A start that fails answers 503, and the next one serves the inspector. So a read is tried a few times. */
  async get(path, query) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await request("GET", this.base + path, { query });
      } catch (error) {
        if (error.status !== 503 || attempt === 4) throw error;
        await pause(200 * attempt);
      }
    }
  }

  /** A change is sent only once, so a read first makes sure that the actor is there to take it. */
  async change(method, path, options) {
    await this.get("rpcs");
    return request(method, this.base + path, options);
  }
}
