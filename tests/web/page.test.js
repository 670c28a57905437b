// `make test-web`: pages in a real browser.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, describe, it } = require("node:test");
const { commandLine, download, folder, launch, open, settled } = require("./browser.js");

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A folder with some files in it. */
function project(files) {
  const cwd = folder();
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  return cwd;
}

/** Numbers must agree in every digit, but for the last of those that the C library works out. */
function assertSameReport(actual, expected, name) {
  if (actual.equals(expected)) return;
  const LONG_NUMBER = /-?\d+\.\d{12,}(?:e[-+]?\d+)?/g;
  const rounded = (bytes) => String(bytes).replace(LONG_NUMBER, (n) => Number(n).toPrecision(11));
  assert.equal(rounded(actual), rounded(expected), name);
}

async function assertSameReports(page, files) {
  const reports = [...files].filter(([name]) => /\.(json|csv)$/.test(name));
  for (const [name, bytes] of reports) assertSameReport(await download(page, name), bytes, name);
  return reports.length;
}

/** The words of "copy as command", after the program's name. */
async function copied(page) {
  await page.click("#copy");
  const words = (await page.textContent("#command")).match(/"[^"]*"|\S+/g);
  return words.slice(1).map((word) => word.replace(/^"(.*)"$/, "$1"));
}

async function type(page, label, value) {
  const box = page.getByLabel(label, { exact: true }).first();
  await box.fill(value);
  await box.press("Tab");
  return settled(page);
}

async function edit(page, source) {
  await page.evaluate(() => (document.getElementById("script-section").open = true));
  await page.fill("#source", source);
  await page.click("#run");
}

describe("a bundled script's page gives the command line's reports", () => {
  for (const name of fs.readdirSync("scripts")) {
    it(name, async () => {
      const { page, made, strays } = await open(browser, ["scripts/" + name]);
      assert.equal(await settled(page), "done", await page.textContent("#problem"));
      assert.notEqual(await page.textContent(".finding"), "");
      await assertSameReports(page, made.files);

      const slider = page.locator("#knobs [type=range]").first();
      if ((await slider.count()) > 0) {
        const isAtTop = (await slider.inputValue()) === (await slider.getAttribute("max"));
        await slider.press(isAtTop ? "ArrowLeft" : "ArrowRight");
        assert.equal(await settled(page), "done", await page.textContent("#problem"));
        const words = await copied(page);
        assert.ok(words.includes("--set"));
        await assertSameReports(page, commandLine(words).files);
      }
      assert.deepEqual(strays, []);
      await page.close();
    });
  }
});

describe("the main job's page", () => {
  const words = ["scripts/flow_bench.lua"];

  it("is under 3 MB, and says what it gives away", () => {
    const made = commandLine([...words, "--page", "page.html"]);
    assert.ok(made.files.get("page.html").length < 3e6);
    assert.match(made.stderr, /config\/flow.json, config\/levels.json and scripts\/flow_bench.lua/);
  });

  it("keeps its settings in the address, shows what they changed, and resets", async () => {
    const { page } = await open(browser, words, { hash: "#set.flowBand=30&--init=x" });
    assert.match(await page.textContent(".finding"), /^20 of 20 levels in flow/);
    assert.match(await page.textContent("#finding"), /baseFlowPermille7501,000\+250/);
    assert.match(await page.textContent(".control.moved"), /^flowBand.*At first: 10\.$/);
    assert.deepEqual(await copied(page), [...words, "--set", "flowBand=30"]);
    await type(page, "lag", "4");
    assert.match(page.url(), /#set.flowBand=30&set.lag=4$/);
    await page.click("#reset");
    await settled(page);
    assert.match(await page.textContent("#finding"), /^15 of 20 levels in flow[^]*fun\)$/);
  });

  it("finds a knob by a search, or shows just those of --sliders", async () => {
    const { page } = await open(browser, words);
    await page.fill("#search", "L16");
    assert.deepEqual(await page.locator("#knobs label").allTextContents(), ["difficulty[16]"]);
    const chosen = await open(browser, [...words, "--sliders", "lag,abilityStart"]);
    const labels = await chosen.page.locator("#knobs label").allTextContents();
    assert.deepEqual(labels, ["lag", "abilityStart"]);
    const wrong = commandLine([...words, "--page", "a.html", "--sliders", "lagg"]);
    assert.match(wrong.stderr, /--sliders: unknown knob "lagg" \(did you mean "lag"/);
  });

  it("takes a dropped workbook, and keeps its result when a wrong file follows", async () => {
    const rows = "sandbox.frame { { difficulty = 9 }, { difficulty = 40 }, { difficulty = 14 } }";
    const workbook = path.join(commandLine(["-e", rows + ':save "关卡.xlsx"']).out, "关卡.xlsx");
    const { page } = await open(browser, words);
    const drop = async (name, bytes) => {
      const dataTransfer = await page.evaluateHandle(
        ([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        },
        [name, [...bytes]],
      );
      await page
        .locator(".control.file", { hasText: "levels" })
        .dispatchEvent("drop", { dataTransfer });
      await page.waitForSelector(`.control.moved:has-text("${name}")`);
      return settled(page);
    };
    assert.equal(await drop("关卡.xlsx", fs.readFileSync(workbook)), "done");
    const expected = commandLine([...words, "--levels", workbook]).files;
    assert.equal(await assertSameReports(page, expected), 2);
    assert.equal(await drop("notes.csv", Buffer.from("level,difficulty\n1,hard\n")), "failed");
    assert.match(await page.textContent("#problem"), /notes.csv:2.*"hard"/);
    await assertSameReports(page, expected);
  });

  it("makes real PNG files, and fits a phone", async () => {
    const { page } = await open(browser, words, { width: 375 });
    assert.equal((await download(page, "flow_band.png")).toString("latin1", 1, 4), "PNG");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  });
});

describe("a designer's own page", () => {
  const SCRIPT = `local sandbox = require "sandbox"
local model = sandbox.model { knobs = { hp = 4 }, run = require "rules" }
print("twice hp is " .. model:with(sandbox.overrides):run().summary.twice)
`;
  const RULES = "return function(knobs) return { twice = 2 * knobs.hp } end";
  const openOwn = () =>
    open(browser, ["own.lua"], { cwd: project({ "own.lua": SCRIPT, "rules.lua": RULES }) });

  it("carries its modules, runs a changed script, and shows an error at its line", async () => {
    const { page } = await openOwn();
    await edit(page, SCRIPT.replace("hp = 4", "hp = 5"));
    await settled(page);
    assert.equal(await page.textContent(".finding"), "twice hp is 10");
    await edit(page, SCRIPT.replace("summary", "nothing"));
    assert.equal(await settled(page), "failed");
    assert.match(await page.textContent("#problem"), /^own.lua:3: /);
    assert.equal(await page.textContent("#line-numbers mark"), "3\n");
    assert.equal(await page.textContent(".finding"), "twice hp is 10");
  });

  it("stops an endless script, by the button or by a newer change", async () => {
    const { page } = await openOwn();
    await edit(page, SCRIPT + "while not sandbox.overrides.hp do end");
    await page.click("#stop");
    assert.equal(await settled(page), "stopped");
    await page.click("#run");
    await page.waitForTimeout(200);
    assert.equal(await page.getAttribute("body", "class"), "stale");
    assert.equal(await type(page, "hp", "6"), "done");
    assert.equal(await page.textContent(".finding"), "twice hp is 12");
  });

  it("keeps the lines under a table apart", async () => {
    const { page } = await openOwn();
    await edit(
      page,
      `local sandbox = require "sandbox"
      local function run(knobs) return { a = knobs.x, b = knobs.x } end
      print(sandbox.model({ knobs = { x = 1 }, run = run }):alignment())`,
    );
    await settled(page);
    assert.equal(await page.getByText("x moves a and b together", { exact: true }).count(), 1);
  });

  it("says that it cannot start another program", async () => {
    const { page } = await openOwn();
    await edit(page, 'io.popen "date"');
    await settled(page);
    assert.match(
      await page.textContent("#problem"),
      /^own.lua:1: this script starts another program/,
    );
    assert.equal(await page.textContent(".finding"), "twice hp is 8");
  });

  it("keeps markup as text, wherever it stands", async () => {
    const MARKUP = "</script><img src=x onerror=alert(1)>";
    const file = "<img src=x onerror=alert(1)>.csv";
    const cwd = project({
      [file]: `name,hp\n${MARKUP},3\n`,
      "own.lua": `-- ${MARKUP}<!--
local sandbox, name = require "sandbox", "${MARKUP}"
local units = sandbox.load(sandbox.options({ units = { "${file}", name } }).units)
sandbox.model({ knobs = { [name] = 1, kind = { choices = { name } } }, run = print }):with(sandbox.overrides)
print(name) print(units) sandbox.warn(name)
units:bars({ title = name }):save("${file}.svg", "units.pdf")`,
    });
    const { page, strays } = await open(browser, ["own.lua"], { cwd });
    for (const where of [".finding", "td", ".warning", "#knobs label", "option"]) {
      assert.equal(await page.locator(where).first().textContent(), MARKUP, where);
    }
    assert.equal(await page.getAttribute("img", "alt"), MARKUP);
    assert.equal(
      await page.evaluate(() => [...document.images].map((one) => one.naturalWidth).join()),
      "800",
    );
    assert.doesNotMatch(String(await download(page, file + ".svg")), /<img/);
    assert.match(String(await download(page, "units.pdf")), /^%PDF/);
    assert.deepEqual(strays, []);
  });
});
