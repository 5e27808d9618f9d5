// The parts that every view is built of. Data only ever becomes text nodes.
import { parse } from "./api.js";

/** Makes an element from "tag.class", its properties and its children. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  return fill(element, children);
}

const controls = (parent) => [...parent.querySelectorAll("a, button, input, select, textarea")];

/** Replaces the children. The keyboard's focus stays in the same place. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? controls(parent).indexOf(document.activeElement) : -1;
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused >= 0) (controls(parent)[focused] ?? parent).focus({ preventScroll: true });
  return parent;
}

export const button = (label, onclick, properties) => h("button", { type: "button", onclick, ...properties }, label);
export const buttons = (...all) => h("div.buttons", {}, all);
export const field = (label, control) => h("label.field", {}, label, control);
export const badge = (text, tone = "faint") => h(`span.badge.${tone}`, {}, text.toLowerCase().replaceAll("_", " "));
export const empty = (text) => h("p.empty", {}, text);
export const loading = () => h("p.empty", { ariaBusy: "true" }, "Loading…");
export const failure = (error) => h("p.error", { role: "alert" }, error.message);
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

export function json(value) {
  const oneLine = JSON.stringify(value ?? null, null, 1).replace(/(?<=\[)\n *|\n *(?=])/g, "").replace(/\n */g, " ");
  return h("pre", {}, oneLine.length <= 160 ? oneLine : JSON.stringify(value, null, 2));
}

export function time(value) {
  const date = new Date(value);
  return h("time", { title: date.toISOString() }, date.toLocaleString([], { dateStyle: "medium", timeStyle: "medium" }));
}

export const card = (title, tools, ...content) =>
  h("section", {}, h("header.row", {}, h("h2.grow", {}, title), tools), content);

/** `rows` are arrays of cells. Without `headings` the table has no head. */
export const table = (headings, rows) =>
  h("table", {},
    headings && h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))))));

/** Remembers where each page began, since a map or a list of runs can only be read forwards. */
export class Pager {
  #starts = [];

  get start() {
    return this.#starts.at(-1);
  }

  /** `next` is where the following page begins, or null. */
  footer(next, reload) {
    const move = (label, disabled, step) => button(label, () => (step(), reload()), { disabled });
    return (next !== null || this.#starts.length > 0) && h("footer.row", {},
      h("small", {}, `Page ${this.#starts.length + 1}`),
      move("Previous", this.#starts.length === 0, () => this.#starts.pop()),
      move("Next", next === null, () => this.#starts.push(next)));
  }

  /** Like `footer`, for a page that is asked for by its offset. */
  offsetFooter({ items, hasMore }, reload) {
    return this.footer(hasMore ? (this.start ?? 0) + items.length : null, reload);
  }
}

let noticeTimer;

export function notify(text) {
  const notice = fill(document.getElementById("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), 5000);
}

/** Makes a form that runs `work` at Enter or Ctrl+Enter, and shows what it returns or throws. */
export function form(fields, verb, work, ...moreButtons) {
  const outcome = h("div.stack", { ariaLive: "polite" });
  let busy = false;
  const element = h("form.stack", {
    onkeydown(event) {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
    },
    async onsubmit(event) {
      event.preventDefault();
      if (busy) return;
      busy = true;
      fill(outcome, h("small", {}, "Working…"));
      fill(outcome, await work().catch(failure));
      busy = false;
    },
  }, fields, h("div.row", {}, h("button.primary", {}, verb), moreButtons), outcome);
  return element;
}

/** Asks before `work` runs. The dialog stays open, with what was typed, if the work fails. */
export function ask(title, fields, verb, work) {
  const dialog = h("dialog", { ariaLabel: title, onclose: () => dialog.remove() });
  const cancel = button("Cancel", () => dialog.close());
  document.body.append(fill(dialog, form([h("h2", {}, title), fields], verb, async () => (await work(), dialog.close()), cancel)));
  dialog.showModal();
}

/** Returns a labelled box for JSON, and a function that reads it. */
export function jsonField(label, value, rows = 10) {
  const box = h("textarea", { rows, spellcheck: false, value: value === undefined ? "" : JSON.stringify(value, null, 2) });
  return [field(label, box), () => parse(box.value)];
}
