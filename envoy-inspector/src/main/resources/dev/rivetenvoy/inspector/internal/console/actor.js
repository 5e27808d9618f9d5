// The view of one actor: its heading, its tabs, and the polling that keeps them live.
import { actionsTab } from "./actions.js";
import { Inspector, pause } from "./api.js";
import { askToExport, askToRestore } from "./copy.js";
import { button, failure, fill, h, loading, notify } from "./dom.js";
import { keyOf } from "./list.js";
import { stateTab } from "./state.js";
import { tablesTab } from "./tables.js";
import { connectionsTab, deadLettersTab, outboxTab, queuesTab, schedulesTab } from "./work.js";
import { workflowsTab } from "./workflows.js";

const POLL_MS = 1000;

/** Each takes the inspector and `reload`, and returns `load(overview)`, `render(data)`, and `isStill` if it is not polled. */
const TABS = {
  State: stateTab,
  Tables: tablesTab,
  Connections: connectionsTab,
  Schedules: schedulesTab,
  Queues: queuesTab,
  "Dead letters": deadLettersTab,
  Outbox: outboxTab,
  Workflows: workflowsTab,
  Actions: actionsTab,
};

export function showActor(main, actor, firstTab, signal) {
  const inspector = new Inspector(actor.actor_id);
  const live = h("input", { type: "checkbox", checked: true });
  const banner = h("div.banner");
  const panel = h("div.stack", { role: "tabpanel", tabIndex: 0 });
  const names = Object.keys(TABS);
  const tabs = names.map((name) => button(name, () => select(name), { role: "tab", onkeydown: moveBetweenTabs }));
  let tab, shownData, shownTrouble;
  let latestLoad = 0;
  let loadsInFlight = 0;

  function select(name) {
    tabs.forEach((each, i) => Object.assign(each, { ariaSelected: names[i] === name, tabIndex: names[i] === name ? 0 : -1 }));
    history.replaceState(null, "", `#${new URLSearchParams({ actor: actor.actor_id, tab: name })}`);
    tab = TABS[name](inspector, reload);
    shownData = undefined;
    fill(Object.assign(panel, { ariaLabel: name }), loading());
    reload();
  }

  function moveBetweenTabs(event) {
    const at = tabs.indexOf(event.target);
    const next = tabs.at({ ArrowRight: (at + 1) % tabs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key] ?? at);
    if (next !== event.target) next.focus(), next.click();
  }

  /** Draws only what has changed, so that a selection of text or a place in a list survives the polling. */
  async function reload(isPoll = false) {
    const thisLoad = ++latestLoad;
    loadsInFlight++;
    try {
      const overview = await inspector.get("overview");
      const keepsView = isPoll && tab.isStill && shownData !== undefined;
      const data = keepsView ? null : await tab.load(overview);
      if (thisLoad !== latestLoad) return;
      showTrouble(overview.startFailure, startFailure);
      if (keepsView || (isPoll && JSON.stringify(data) === shownData)) return;
      shownData = JSON.stringify(data);
      fill(panel, tab.render(data));
    } catch (error) {
      if (thisLoad !== latestLoad) return;
      showTrouble(error.message, () => failure(error));
      if (shownData === undefined) fill(panel);
    } finally {
      loadsInFlight--;
    }
  }

  function showTrouble(text, render) {
    if (text !== shownTrouble) fill(banner, text && render(text));
    shownTrouble = text;
  }

  function startFailure(reason) {
    const restart = () => inspector.change("POST", "restart").then(() => notify("Starting again…"), (error) => notify(error.message));
    return h("div.error.row", { role: "alert" },
      h("div.grow", {}, h("strong", {}, "This actor's start is failing."), " Its data is shown as it is stored, and can be repaired.", h("pre", {}, reason)),
      button("Start again", restart));
  }

  fill(main,
    h("header.row", {},
      h("div.grow", {}, h("h1", {}, h("span.faint", {}, `${actor.name} / `), keyOf(actor)), h("code.faint", {}, actor.actor_id)),
      h("label", { title: "Reads the actor each second, which keeps it awake" }, live, " Live"),
      button("Export…", () => askToExport(inspector, actor)),
      button("Restore…", () => askToRestore(inspector, actor, reload))),
    banner,
    h("div", { role: "tablist" }, tabs),
    panel);
  select(names.includes(firstTab) ? firstTab : names[0]);

  (async () => {
    while ((await pause(POLL_MS), !signal.aborted)) {
      if (live.checked && !document.hidden && loadsInFlight === 0 && !document.querySelector("dialog")) await reload(true);
    }
  })();
}
