// The tabs that list connections and durable work.
import { ask, badge, button, buttons, card, count, empty, h, json, jsonField, notify, Pager, table, time } from "./dom.js";

const PAGE = 50;

const failures = (number) => number > 0 && badge(count(number, "failed attempt"), "bad");

/** A tab that shows one paged route as a table. */
function listTab(inspector, reload, { route, title, nothing, headings, row }) {
  const pager = new Pager();
  return {
    load: () => inspector.get(route, { offset: pager.start, limit: PAGE }),
    render: (page) => card(title, null, page.items.length ? table(headings, page.items.map(row)) : empty(nothing), pager.offsetFooter(page, reload)),
  };
}

/** A button that asks, and then sends one change. */
const changeButton = (inspector, reload, verb, what, method, route, query) =>
  button(verb, () => ask(`${verb} ${what}?`, null, verb, async () => {
    await inspector.change(method, route, { query });
    notify("Done");
    reload();
  }), { ariaLabel: `${verb} ${what}` });

export const connectionsTab = (inspector) => ({
  load: () => inspector.get("connections"),
  render: ({ connections }) => card("Connections", null, connections.length
    ? table(["Id", "Params", "State", "Subscriptions"],
        connections.map(({ id, details }) => [h("code", {}, id), json(details.params), json(details.state), details.subscriptions]))
    : empty("No client is connected.")),
});

export const schedulesTab = (inspector, reload) => listTab(inspector, reload, {
  route: "schedules",
  title: "Schedules",
  nothing: "Nothing is scheduled.",
  headings: ["Due", "Action", "Arguments", "Repeats", "Id", ""],
  row: ({ schedule: { id, action, due, cron, interval, failedAttempts }, arguments: args, zone }) => [
    time(due), [action, " ", failures(failedAttempts)], json(args), cron ? `${cron} (${zone})` : interval ? `every ${interval}` : "once", h("code", {}, id),
    buttons(changeButton(inspector, reload, "Delete", `schedule ${id}`, "DELETE", "schedules", { id })),
  ],
});

export const deadLettersTab = (inspector, reload) => listTab(inspector, reload, {
  route: "dead-letters",
  title: "Dead letters",
  nothing: "No work has run out of attempts.",
  headings: ["Work", "Arguments", "Last error", ""],
  row: ({ id, kind, action, arguments: args, attempts, failedAt, error }) => [
    [action, " ", badge(kind)], json(args), [h("pre.bad", {}, error), h("small", {}, time(failedAt), `, after ${count(attempts, "attempt")}`)],
    buttons(
      changeButton(inspector, reload, "Retry", `dead letter ${id}`, "POST", "dead-letters/retry", { id }),
      changeButton(inspector, reload, "Delete", `dead letter ${id}`, "DELETE", "dead-letters", { id })),
  ],
});

export const outboxTab = (inspector, reload) => listTab(inspector, reload, {
  route: "outbox",
  title: "Messages on their way to other actors",
  nothing: "Every message has been delivered.",
  headings: ["Receiver", "Waiting", "Oldest", "Arguments", "Due"],
  row: ({ receiver, key, waiting, action, arguments: args, dueAt, failedAttempts }) => [
    [receiver, ...key].join(" / "), waiting, [action, " ", failures(failedAttempts)], json(args), time(dueAt),
  ],
});

export function queuesTab(inspector, reload) {
  const pagers = new Map();
  const pagerOf = (name) => pagers.get(name) ?? pagers.set(name, new Pager()).get(name);

  function send(name) {
    const [box, read] = jsonField("Message, as JSON");
    ask(`Send to ${name}`, box, "Send", async () => {
      await inspector.change("POST", "queue", { body: { name, body: read() } });
      notify("Sent");
      reload();
    });
  }

  const render = ({ name, size, capacity, isPaused, failedAttempts, page }) => card(
    [name, " ", h("small", {}, count(size, "message"), capacity > 0 && ` of at most ${capacity.toLocaleString()}`), " ",
      isPaused && badge("paused", "waiting"), capacity === 0 && badge("not declared", "waiting"), failures(failedAttempts)],
    capacity > 0 && [
      button("Send", () => send(name), { ariaLabel: `Send to ${name}` }),
      size > 0 && changeButton(inspector, reload, "Empty", `queue ${name}`, "DELETE", "queue", { name }),
    ],
    page.items.length
      ? table(["Number", "Accepted", "Message"], page.items.map(({ number, acceptedAt, body }) => [number, time(acceptedAt), json(body)]))
      : empty("No message is waiting."),
    pagerOf(name).offsetFooter(page, reload));

  return {
    load: ({ queues }) => Promise.all(queues.map(async (queue) =>
      ({ ...queue, page: await inspector.get("queue/messages", { name: queue.name, offset: pagerOf(queue.name).start, limit: PAGE }) }))),
    render: (queues) => (queues.length ? queues.map(render) : empty("This actor has no queues.")),
  };
}
