// The actor's tables, and a box for SQL.
import { button, card, count, empty, field, form, h, Pager, table } from "./dom.js";

const PAGE = 50;
const MAX_SHOWN_ROWS = 1000;
const MAX_SHOWN_BYTES = 64;

function cell(value) {
  if (value === null) return h("code.faint", {}, "NULL");
  if (!Array.isArray(value)) return h("pre", {}, typeof value === "string" ? value : JSON.stringify(value));
  const hex = value.slice(0, MAX_SHOWN_BYTES).map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return h("pre", {}, `x'${hex}${value.length > MAX_SHOWN_BYTES ? `…' (${count(value.length, "byte")})` : "'"}`);
}

const grid = (columns, rows) => (rows.length ? table(columns, rows.map((row) => columns.map((name) => cell(row[name])))) : empty("No rows."));

export function tablesTab(inspector, reload) {
  let chosen;
  let pager = new Pager();
  const statement = h("textarea", { rows: 3, required: true, spellcheck: false, placeholder: "One statement, which may write. Ctrl+Enter runs it." });
  const sqlBox = form(field("SQL", statement), "Run", async () => {
    const { columns, rows, changes } = await inspector.change("POST", "database/execute", { body: { sql: statement.value } });
    reload();
    if (columns.length === 0) return h("p", {}, `Done. ${count(changes, "row")} changed.`);
    const cut = rows.length > MAX_SHOWN_ROWS ? `, of which the first ${MAX_SHOWN_ROWS} are shown` : "";
    return card(["Result ", h("small", {}, count(rows.length, "row") + cut)], null, grid(columns, rows.slice(0, MAX_SHOWN_ROWS)));
  });

  function choose(name) {
    [chosen, pager] = [name, new Pager()];
    reload();
  }

  return {
    // Counting every table's rows each second would slow the actor.
    isStill: true,
    async load() {
      const { tables } = (await inspector.get("database/schema")).schema;
      const open = tables.find((each) => each.table.name === chosen) ?? tables[0];
      const page = open && !open.error && (await inspector.get("database/rows", { table: open.table.name, limit: PAGE, offset: pager.start }));
      return { tables, open, rows: page?.rows ?? [] };
    },
    render: ({ tables, open, rows }) => [
      sqlBox,
      open ? [
        h("div.row", {}, tables.map(({ table: { name } }) => {
          const isOpen = name === open.table.name;
          return button(name, () => choose(name), { ariaPressed: isOpen, className: isOpen ? "primary" : "" });
        })),
        card([open.table.name, " ", h("small", {}, `${open.table.type} of ${count(open.records, "row")}`)], button("Refresh", () => reload()),
          open.error ? empty(open.error) : grid(rows.length ? Object.keys(rows[0]) : [], rows),
          pager.offsetFooter({ items: rows, hasMore: (pager.start ?? 0) + rows.length < open.records }, reload)),
      ] : empty("This actor has no tables."),
    ],
  };
}
