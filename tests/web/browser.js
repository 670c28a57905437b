// Makes pages with the program, and opens them in Chromium.
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const PROGRAM = process.env.SANDBOX ?? path.resolve("sandbox");
const QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "sandbox-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

const folder = () => fs.mkdtempSync(scratch + "/");

/** Runs the program, and gives what it printed and saved. */
function commandLine(words, cwd) {
  const out = folder();
  const ran = spawnSync(PROGRAM, [...words, "--out", out], { cwd, encoding: "utf8" });
  const read = (name) => [name, fs.readFileSync(path.join(out, name))];
  return { ...ran, out, files: new Map(fs.readdirSync(out).map(read)) };
}

function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({ executablePath: executablePath.trim(), args: QUIET_FLAGS });
}

/** Waits for a run to end, and says how it did. */
async function settled(page) {
  await page.waitForSelector("body[data-state]:not([data-state=running])", { timeout: 120000 });
  return page.getAttribute("body", "data-state");
}

/** Makes a script's page and opens it. `strays` gathers errors, dialogs and requests. */
async function open(browser, words, { cwd, hash = "", width = 1280 } = {}) {
  const made = commandLine([...words, "--page", "page.html"], cwd);
  if (!made.files.has("page.html")) throw new Error(made.stderr);
  const address = pathToFileURL(path.join(made.out, "page.html")).href;
  const page = await browser.newPage({ viewport: { width, height: 900 } });
  const strays = [];
  page.on("pageerror", (error) => strays.push(error.message));
  page.on("console", (message) => message.type() === "error" && strays.push(message.text()));
  page.on("dialog", (dialog) => strays.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(address) && !/^(blob|data):/.test(url)) strays.push(url);
  });
  await page.goto(address + hash);
  await settled(page);
  return { page, made, strays };
}

/** Gives the bytes behind a download button. */
async function download(page, name) {
  const arriving = page.waitForEvent("download");
  await page.getByRole("button", { name, exact: true }).click();
  return fs.readFileSync(await (await arriving).path());
}

module.exports = { commandLine, download, folder, launch, open, settled };
