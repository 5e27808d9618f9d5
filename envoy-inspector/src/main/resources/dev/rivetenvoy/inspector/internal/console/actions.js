// A form that calls an action.
import { card, empty, field, form, h, json, jsonField } from "./dom.js";

export const actionsTab = (inspector) => ({
  isStill: true,
  load: ({ actions }) => actions,
  render(actions) {
    if (actions.length === 0) return empty("This actor has no actions.");
    const action = h("select", {}, actions.map((name) => h("option", {}, name)));
    const [box, read] = jsonField("Arguments, as a JSON array", [], 5);
    return form([field("Action", action), box], "Call", async () => {
      const answer = await inspector.change("POST", `action/${encodeURIComponent(action.value)}`, { body: { args: read() } });
      return card("Result", null, "output" in answer ? json(answer.output) : empty("It returned nothing."));
    });
  },
});
