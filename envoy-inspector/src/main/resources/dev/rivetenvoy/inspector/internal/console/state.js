// Each state as a card, with its items a page at a time.
import { ask, badge, button, buttons, card, count, empty, field, h, json, jsonField, notify, Pager, table } from "./dom.js";

const PAGE = 25;

export function stateTab(inspector, reload) {
  const pagers = new Map();
  const pagerOf = ({ name }) => pagers.get(name) ?? pagers.set(name, new Pager()).get(name);
  const saved = () => (notify("Saved"), reload());

  // `old` makes the host refuse the change if the actor has changed the item meanwhile.
  const patch = ({ name }, body) => inspector.change("PATCH", "states/items", { query: { name }, body }).then(saved);
  const nameOf = (state, { key }) => (state.kind === "VALUE" ? state.name : `${state.name}[${key}]`);

  function editButton(state, item) {
    return button("Edit", () => {
      const [box, read] = jsonField("Value, as JSON", item.value);
      ask(`Edit ${nameOf(state, item)}`, box, "Save", () => patch(state, { key: item.key, old: item.value, value: read() }));
    }, { ariaLabel: `Edit ${nameOf(state, item)}` });
  }

  function removeButton(state, item) {
    const label = `Remove ${nameOf(state, item)}`;
    return button("Remove", () => ask(`${label}?`, json(item.value), "Remove", () => patch(state, { key: item.key, old: item.value })), { ariaLabel: label });
  }

  function add(state) {
    const key = h("input", { value: state.kind === "LIST" ? state.size : "" });
    const [box, read] = jsonField("Value, as JSON");
    ask(`Add to ${state.name}`, [state.kind === "MAP" && field("Key", key), box], "Add", () => patch(state, { key: key.value, value: read() }));
  }

  function clearButton(state) {
    const verb = state.kind !== "VALUE" && state.size > 0 ? "Empty" : !state.isDeclared && "Remove";
    const clear = () => inspector.change("DELETE", "states", { query: { name: state.name } }).then(saved);
    const label = `${verb} ${state.name}`;
    return verb && button(verb, () => ask(`${label}?`, h("p", {}, "This cannot be undone."), verb, clear), { ariaLabel: label });
  }

  function render({ items, next, ...state }) {
    const title = [state.name, " ", state.kind !== "VALUE" && h("small", {}, `${state.kind.toLowerCase()} of ${count(state.size, "item")} `),
      !state.isDeclared && badge("as stored", "waiting")];
    if (state.kind === "VALUE") return card(title, items.map((item) => [editButton(state, item), clearButton(state)]), json(items[0]?.value));
    const rows = items.map((item) => [h("code.faint", {}, item.key), json(item.value), buttons(editButton(state, item), removeButton(state, item))]);
    return card(title, [button("Add", () => add(state), { ariaLabel: `Add to ${state.name}` }), clearButton(state)],
      rows.length ? h("div.items", {}, table(null, rows)) : empty("No items."),
      pagerOf(state).footer(next, reload));
  }

  return {
    load: ({ states }) => Promise.all(states.map(async (state) =>
      ({ ...state, ...(await inspector.get("states/items", { name: state.name, from: pagerOf(state).start, limit: PAGE })) }))),
    render: (states) => (states.length ? states.map(render) : empty("This actor has no state.")),
  };
}
