// Drives the page in two tabs: node two-tabs.mjs URL CHROMIUM SCREENSHOT
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [url, executablePath, screenshot] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"] });
const problems = [];

async function join(name) {
  const page = await browser.newPage({ viewport: { width: 760, height: 620 } });
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await page.locator("#status.online").waitFor();
  return page;
}

async function say(page, text) {
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
  await page.getByText(text, { exact: true }).waitFor();
}

try {
  const lines = ["Is anyone here?", "Just joined. Héllo 👋", "<img src=x onerror=\"throw new Error('ran')\"> stays text"];
  const ann = await join("Ann");
  await say(ann, lines[0]);
  const bob = await join("<b>Bob</b>");
  await say(bob, lines[1]);
  await say(ann, lines[2]);
  for (const page of [ann, bob]) {
    await page.locator("#messages li").nth(2).waitFor();
    assert.deepEqual(await page.locator("#messages p").allTextContents(), lines);
    assert.equal(await page.locator("#members").textContent(), "<b>Bob</b>, Ann");
    assert.equal(await page.locator("main img, main b").count(), 0);
  }
  await ann.screenshot({ path: screenshot });
  await bob.close();
  await ann.locator("#members", { hasText: /^Ann$/ }).waitFor();
  assert.deepEqual(problems, []);
  console.log("two tabs agree");
} finally {
  await browser.close();
}
