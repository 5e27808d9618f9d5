// Exports an actor to a file, and restores one. Both go in parts, and every call may be repeated.
import { pause, send } from "./api.js";
import { ask, field, h, notify } from "./dom.js";

const PART_BYTES = 2 << 20;
const PATIENCE_MS = 10 * 60_000;

/** The actor restarts during a restore, and may move during an export. It stops when the dialog is closed. */
async function insist(progress, method, path, body) {
  for (const deadline = Date.now() + PATIENCE_MS; progress.isConnected; await pause(1000)) {
    try {
      return await send(method, path, { body });
    } catch (error) {
      if (!(error.status >= 500) || Date.now() > deadline) throw error;
      progress.title = error.message;
    }
  }
  throw new Error("Cancelled");
}

export function askToExport(inspector, actor) {
  const progress = h("progress", { value: 0, ariaLabel: "Progress" });
  const about = h("p", {}, "The file holds the actor's state, KV, SQL and pending work as of one turn. It is not encrypted.");
  ask("Export this actor", [about, progress], "Export", async () => {
    const path = `${inspector.base}copy/export/${crypto.randomUUID()}`;
    const { bytes } = await (await insist(progress, "POST", path)).json();
    const parts = [];
    try {
      for (let offset = 0; offset < bytes; offset += parts.at(-1).size) {
        parts.push(await (await insist(progress, "GET", `${path}/${offset}`)).blob());
        progress.value = (offset + parts.at(-1).size) / bytes;
      }
    } finally {
      await send("DELETE", path).catch(console.warn);
    }
    const href = URL.createObjectURL(new Blob(parts));
    h("a", { href, download: `${actor.name}-${actor.key || actor.actor_id}.actor` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    notify("Exported");
  });
}

export function askToRestore(inspector, actor, reload) {
  const progress = h("progress", { value: 0, ariaLabel: "Progress" });
  const chooser = h("input", { type: "file", required: true });
  const about = h("p", {}, "This replaces all the data of this ", actor.name, " with the file's, and cannot be undone.");
  ask("Restore this actor", [about, field("Exported file", chooser), progress], "Replace its data", async () => {
    const [file] = chooser.files;
    const path = `${inspector.base}copy/restore/${crypto.randomUUID()}`;
    for (let offset = 0; offset < file.size; offset += PART_BYTES) {
      await insist(progress, "PUT", `${path}/${offset}`, file.slice(offset, offset + PART_BYTES));
      progress.value = (offset + PART_BYTES) / file.size;
    }
    await insist(progress, "POST", path);
    notify("Restored");
    reload();
  });
}
