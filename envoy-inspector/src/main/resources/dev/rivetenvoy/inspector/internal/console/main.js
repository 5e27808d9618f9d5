// Joins the list of actors and the view of one. The address's fragment says what is open.
import { request } from "./api.js";
import { showActor } from "./actor.js";
import { empty, failure, fill, loading } from "./dom.js";
import { markCurrent, startList } from "./list.js";

const main = document.getElementById("actor");
let shown = new AbortController();

async function route() {
  const place = new URLSearchParams(location.hash.slice(1));
  if (place.has("key")) {
    // Out of the address, so that it is not in a screenshot or a link.
    sessionStorage.setItem("key", place.get("key"));
    history.replaceState(null, "", location.pathname);
    startList();
  }
  shown.abort();
  const { signal } = (shown = new AbortController());
  markCurrent();
  if (!place.has("actor")) return fill(main, empty("Choose an actor. Opening one wakes it; the list wakes none."));
  fill(main, loading());
  try {
    const { actors } = await request("GET", "actors", { query: { actor_ids: place.get("actor") } });
    if (signal.aborted) return;
    if (!actors[0] || actors[0].destroy_ts) return fill(main, empty("This actor no longer exists."));
    showActor(main, actors[0], place.get("tab"), signal);
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error));
  }
}

addEventListener("hashchange", route);
if (!location.hash.includes("key=")) startList();
route();
