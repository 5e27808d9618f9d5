// The actor's workflow runs, and the timeline of one.
import { badge, button, card, count, empty, h, json, Pager, table, time } from "./dom.js";

const PAGE = 25;
const TONES = { COMPLETED: "good", DONE: "good", FAILED: "bad", PAUSED: "bad", RUNNING: "waiting", UNDOING: "waiting", OPEN: "waiting" };

const keyOf = ({ workflow, id }) => `${workflow}/${id}`;
const toneOf = (status) => TONES[status] ?? "faint";

function duration(ms) {
  const [unit, size] = [["d", 86_400_000], ["h", 3_600_000], ["min", 60_000], ["s", 1000]].find(([, size]) => ms >= size) ?? ["ms", 1];
  return `${Number((ms / size).toFixed(1))} ${unit}`;
}

function timeline({ run, timeline: entries }) {
  const begin = Date.parse(run.startedAt);
  const end = run.endedAt ? Date.parse(run.endedAt) : Date.now();
  const share = (ms) => `${Math.min(97, (100 * ms) / Math.max(1, end - begin))}%`;

  const row = ({ path, kind, state, startedAt, endedAt, dueAt, attempts, errors, value }) => {
    const [from, to] = [Date.parse(startedAt), endedAt ? Date.parse(endedAt) : end];
    const bar = h(`div.${toneOf(state)}`);
    Object.assign(bar.style, { left: share(from - begin), width: share(to - from) });
    const name = h("div", {}, path.at(-1), " ", kind !== "INPUT" && h("small", {}, kind.toLowerCase()));
    name.style.paddingLeft = `${Math.max(0, path.length - 1) * 14}px`;
    return [
      name,
      badge(state, toneOf(state)),
      [h("div.track", { title: startedAt }, bar), h("small", {}, endedAt ? duration(to - from) : dueAt && ["until ", time(dueAt)])],
      [
        value !== null && json(value),
        (attempts > 1 || errors.length > 0) && h("small", {}, count(attempts, "attempt")),
        errors.map(({ at, error }) => h("pre.bad", { title: at }, error)),
      ],
    ];
  };
  return card([keyOf(run), " ", badge(run.status, toneOf(run.status))], h("small", {}, time(run.startedAt)),
    run.error && h("pre.bad", {}, run.error),
    table(["Operation", "State", "Time", "Result, attempts and errors"], entries.map(row)));
}

export function workflowsTab(inspector, reload) {
  const pager = new Pager();
  let chosen;

  function runRow(run) {
    const open = button(run.id, () => ((chosen = keyOf(run)), reload()), { className: "link" });
    return [open, run.workflow, badge(run.status, toneOf(run.status)), time(run.startedAt), run.endedAt && time(run.endedAt)];
  }

  return {
    async load({ startFailure }) {
      const runs = await inspector.get("workflows", { after: pager.start, limit: PAGE });
      const open = runs.items.find((run) => keyOf(run) === chosen) ?? runs.items[0];
      return { startFailure, runs, detail: open && (await inspector.get("workflows/run", { key: keyOf(open) })) };
    },
    render: ({ startFailure, runs: { items, hasMore }, detail }) => [
      detail && timeline(detail),
      card("Runs", null,
        items.length
          ? table(["Run", "Workflow", "Status", "Started", "Ended"], items.map(runRow))
          : empty(startFailure ? "Runs are shown once the actor starts." : "This actor has no workflow runs."),
        pager.footer(hasMore ? keyOf(items.at(-1)) : null, reload)),
    ],
  };
}
