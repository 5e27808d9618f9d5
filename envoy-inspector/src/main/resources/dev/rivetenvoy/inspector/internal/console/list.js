// Lists and searches actors. It asks only the engine, so it wakes none.
import { request } from "./api.js";
import { button, empty, failure, fill, h, loading, time } from "./dom.js";

/** The engine can only find a whole key, so a search for part of one reads this many pages at a time. */
const SEARCHED_PAGES = 20;
const PAGE = 100;

const [find, type, search, list, engine] = ["find", "type", "search", "actors", "engine"].map((id) => document.getElementById(id));
let latestLoad = 0;
let typing;

export const keyOf = (actor) => (actor.key && actor.key !== "/" ? actor.key : "(no key)");

export function markCurrent() {
  const current = new URLSearchParams(location.hash.slice(1)).get("actor");
  for (const link of list.querySelectorAll("a")) link.ariaCurrent = link.actorId === current;
}

export async function startList() {
  fill(list, loading());
  try {
    const { endpoint, namespace } = await request("GET", "engine");
    fill(engine, (engine.title = `${new URL(endpoint).host} · ${namespace}`));
    const chosen = type.value || sessionStorage.getItem("type");
    fill(type, (await typeNames()).map((name) => h("option", { value: name, selected: name === chosen }, name)));
    type.value ? await load() : fill(list, empty("No host has registered an actor type yet."));
  } catch (error) {
    fill(list, failure(error));
  }
}

async function typeNames() {
  const all = new Set();
  for (let cursor, before = -1; cursor !== null && all.size > before; ) {
    before = all.size;
    const { names, pagination } = await request("GET", "actors/names", { query: { limit: PAGE, cursor } });
    Object.keys(names).forEach((name) => all.add(name));
    cursor = pagination?.cursor ?? null;
  }
  return [...all].sort();
}

async function load(found = new Map(), cursor = undefined) {
  const thisLoad = ++latestLoad;
  const [name, text] = [type.value, search.value.trim()];
  const ask = (query) => request("GET", "actors", { query });
  const keep = ({ actors }) => actors.filter((actor) => !actor.destroy_ts).forEach((actor) => found.set(actor.actor_id, actor));
  const matches = (actor) => `${actor.key ?? ""}\n${actor.actor_id}`.toLowerCase().includes(text.toLowerCase());
  try {
    if (text && cursor === undefined) {
      // The engine refuses text that cannot be a key or an id, which only means that nothing matches.
      const exact = await Promise.allSettled([ask({ name, key: text }), ask({ actor_ids: text })]);
      exact.forEach(({ value }) => value && keep(value));
    }
    const enough = found.size + PAGE;
    for (let pages = 0; cursor !== null && pages < SEARCHED_PAGES && found.size < enough && thisLoad === latestLoad; pages++) {
      const { actors, pagination } = await ask({ name, limit: PAGE, cursor });
      keep({ actors: actors.filter(matches) });
      cursor = pagination?.cursor ?? null;
    }
    if (thisLoad !== latestLoad) return;
    fill(list,
      [...found.values()].map((actor) =>
        h("a", { href: `#actor=${actor.actor_id}`, actorId: actor.actor_id }, keyOf(actor), h("small", {}, time(actor.create_ts)))),
      found.size === 0 && empty(text ? `Nothing matches${cursor === null ? "" : " so far"}.` : "This type has no actors."),
      cursor !== null && button(text ? "Search older actors" : "Show older actors", () => load(found, cursor)));
    markCurrent();
  } catch (error) {
    if (thisLoad === latestLoad) fill(list, failure(error));
  }
}

find.onsubmit = (event) => (event.preventDefault(), startList());
type.onchange = () => (sessionStorage.setItem("type", type.value), fill(list, loading()), load());
search.oninput = () => (clearTimeout(typing), (typing = setTimeout(() => load(), 200)));

addEventListener("keydown", (event) => {
  const stops = [search, ...list.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !event.target.closest("input, textarea, select, dialog")) search.focus();
  else if (step && stops.includes(event.target)) stops[stops.indexOf(event.target) + step]?.focus();
  else return;
  event.preventDefault();
});
