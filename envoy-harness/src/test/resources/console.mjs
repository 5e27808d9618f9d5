// Uses the console as an operator would, on the shops of ConsoleTest, and leaves screenshots: node console.mjs URL CHROMIUM
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

const [url, executablePath] = process.argv.slice(2);
const MARKUP = `<img src=x onerror="throw new Error('ran')">`;
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 1180, height: 600 }, locale: "en-GB" });
const problems = [];
page.setDefaultTimeout(60_000);
page.on("pageerror", (error) => problems.push(error.message));
page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || problems.push(`loaded ${request.url()}`));

const shot = (name) => page.screenshot({ path: `${name}.png` });
const see = (text, where = page) => where.getByText(text).first().waitFor();
const press = (name, where = page) => where.getByRole("button", { name, exact: true }).click();
const tab = (name) => page.getByRole("tab", { name }).click();
const open = async (key) => (await page.getByRole("link", { name: key }).click(), page.getByRole("heading", { name: `shop / ${key}` }).waitFor());
const dialog = page.getByRole("dialog");
const confirm = async (verb) => (await press(verb, dialog), dialog.waitFor({ state: "detached" }));

async function editSettings(change) {
  await press("Edit settings");
  const box = dialog.getByLabel("Value, as JSON");
  await box.fill(change(await box.inputValue()));
}

try {
  await page.goto(url.split("#")[0]);
  await see("Open the address that the console printed");
  await page.goto(url);
  await see("paris");
  assert.ok(!page.url().includes("key="));

  // By keyboard alone: search, open an actor, and move between tabs.
  await page.keyboard.press("/");
  await page.keyboard.type("erl");
  await page.getByRole("link", { name: "paris" }).waitFor({ state: "detached" });
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await see("9007199254740993");
  await page.getByRole("searchbox").fill("nowhere");
  await see("Nothing matches.");
  await page.getByRole("searchbox").fill("");
  await see("paris");
  await page.getByRole("tab", { name: "State" }).focus();
  await shot("state");
  await page.keyboard.press("ArrowRight");
  await see("x'00ff'");

  await page.getByLabel("SQL").pressSequentially("SELECT * FROM absent");
  await page.keyboard.press("Control+Enter");
  await see("no such table: absent");
  await page.getByLabel("SQL").fill(`UPDATE customers SET name = '<b>Bob</b>' WHERE id = 2`);
  await press("Run");
  await see("1 row changed");
  await page.getByRole("cell", { name: "<b>Bob</b>" }).waitFor();
  await shot("tables");

  await tab("Workflows");
  await see("cool-off");
  await see("3 attempts");
  assert.equal(await page.getByText("The bank timed out").count(), 2);
  await shot("workflows");
  await page.emulateMedia({ colorScheme: "dark" });

  await tab("Connections");
  await see("No client is connected.");
  await tab("Outbox");
  await see("shop / branch");
  await tab("Schedules");
  await see("0 9 * * 1 (Europe/Berlin)");
  await press("Delete schedule weekly");
  await confirm("Delete");
  await see("Nothing is scheduled.");
  await tab("Dead letters");
  await see("The supplier is down");
  await shot("dead-letters");
  await page.getByRole("button", { name: /^Delete dead letter/ }).click();
  await confirm("Delete");
  await see("No work has run out of attempts.");
  await tab("Queues");
  await press("Send to returns");
  await dialog.getByLabel("Message").fill('{"item": "cups", "quantity": 2}');
  await confirm("Send");
  await see("2 messages");

  await tab("Actions");
  await page.getByRole("combobox", { name: "Action" }).selectOption("sell");
  await page.getByLabel("Arguments").fill(JSON.stringify([MARKUP, 1]));
  await press("Call");
  await see("It returned nothing.");
  await tab("State");
  await see("<img src=x");
  assert.equal(await page.locator("main img, main b").count(), 0);

  // A change from elsewhere shows up by itself.
  await page.evaluate(async () => {
    const { request } = await import("./api.js");
    await request("POST", `actors/${new URLSearchParams(location.hash.slice(1)).get("actor")}/action/sell`, { body: { args: ["biscuits", 1] } });
  });
  await see("biscuits");

  // A refused edit keeps what was typed. This one is accepted, and makes the next start fail.
  await editSettings((text) => text.replace('"Ann"', "[]"));
  await press("Save", dialog);
  await see("owner", dialog.getByRole("alert"));
  await shot("refused-edit");
  await page.keyboard.press("Escape");
  await editSettings((text) => text.replace('"Ann"', '""'));
  await confirm("Save");
  await page.evaluate(async () => {
    const { request } = await import("./api.js");
    await request("POST", `actors/${new URLSearchParams(location.hash.slice(1)).get("actor")}/restart`);
  });
  await see("The shop has no owner");
  await page.emulateMedia({ colorScheme: "light" });
  await shot("failing-start");
  await editSettings((text) => text.replace('""', '"Bob"'));
  await confirm("Save");
  await page.getByText("start is failing").waitFor({ state: "detached" });

  await press("Export…");
  const [download] = await Promise.all([page.waitForEvent("download"), confirm("Export")]);
  const exported = await readFile(await download.path());
  await open("paris");
  const restore = async (buffer) => {
    await dialog.getByLabel("Exported file").setInputFiles({ name: "berlin.actor", mimeType: "application/octet-stream", buffer });
    await press("Replace its data", dialog);
  };
  await press("Restore…");
  await restore(exported.subarray(0, -10));
  await dialog.getByRole("alert").waitFor();
  await shot("refused-restore");
  await restore(exported);
  await dialog.waitFor({ state: "detached" });
  await see("biscuits");

  await open("oslo");
  await see("item-0024");
  await page.locator("section", { hasText: "item-0024" }).getByRole("button", { name: "Next" }).click();
  await see("item-0029");

  assert.deepEqual(problems, []);
  console.log("the console works");
} catch (error) {
  await shot("failure");
  console.log(problems);
  throw error;
} finally {
  await browser.close();
}
