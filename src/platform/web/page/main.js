// The page: every change starts a run, and a good result takes the place of the last.
import { Controls } from "./controls.js";
import { bytesOf, fileName, make, part } from "./dom.js";
import { Editor } from "./editor.js";
import { prepare } from "./results.js";
import { Runner } from "./runner.js";
import { Settings } from "./settings.js";

const PAUSE_MS = 25; // so that a dragged slider does not start a run at every notch
const NARROW_PX = 560;

/** @type {Bundle} */
const bundle = JSON.parse(part("bundle").textContent ?? "");
const files = new Map(Object.entries(bundle.files).map(([path, text]) => [path, bytesOf(text)]));
const settings = new Settings(bundle);
const untouched = new Settings(bundle);
const controls = new Controls(settings, runSoon);
const editor = new Editor(files.get(bundle.script) ?? new Uint8Array(), runSoon);
const starting = Runner.start();

/** @type {Result | null} the result before anything was changed */
let first = null;
let isNarrow = false; // whether the pictures are laid out for a phone
let latest = 0; // counts the changes, so that an older run knows to give way

/**
 * @param {"running" | "done" | "stopped" | "failed"} state
 * @param {string} text
 * @param {number} [share]
 */
function showStatus(state, text, share) {
  document.body.dataset.state = state;
  document.body.classList.toggle("stale", state !== "done");
  part("status-text").textContent = text;
  part("progress").hidden = part("stop").hidden = state !== "running";
  if (share === undefined) part("progress").removeAttribute("value");
  else part("progress").setAttribute("value", String(share));
}

/** @param {Outcome["failure"]} failure */
function showFailure(failure) {
  const line = failure?.line;
  const onclick = () => editor.goTo(line ?? 1);
  const link = line ? [make("button", { type: "button", onclick }, `Show line ${line}`)] : [];
  part("problem").hidden = !failure;
  part("problem").replaceChildren(failure?.text ?? "", ...link);
  editor.mark(line);
  if (!failure) return;
  showStatus(
    "failed",
    first ? "That did not work. The last good result is below." : "That did not work.",
  );
  part("problem").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Settings} chosen
 * @param {Uint8Array} [script]
 */
async function run(chosen, script) {
  const all = new Map([...files, ...chosen.files()]);
  if (script) all.set(bundle.script, script);
  const request = {
    isNarrow,
    words: chosen.words(),
    sliders: bundle.sliders,
    firstWords: untouched.words(),
  };
  const job = { words: [JSON.stringify(request)], files: all };
  return (await starting).run(job, (text, share) => showStatus("running", text, share));
}

/** @param {number} change */
async function refresh(change) {
  const isChanged = settings.isChanged || editor.isChanged;
  if (isChanged && !first) {
    const before = await run(untouched);
    if (before && !before.failure) first = before;
  }
  const result = change === latest && (await run(settings, editor.bytes));
  if (!result || change !== latest) return;
  if (result.failure) return showFailure(result.failure);
  if (!isChanged) first = result;
  const show = await prepare(result, isChanged ? first : null);
  if (change !== latest) return;
  show();
  showFailure(undefined);
  controls.offer(result);
  showStatus("done", fileName(bundle.script) + (editor.isChanged ? ", as changed here" : ""));
}

function runSoon() {
  const change = ++latest;
  isNarrow = innerWidth < NARROW_PX;
  const wasRunning = document.body.dataset.state === "running";
  showStatus("running", "Working…");
  part("command").hidden = true;
  const begin = () =>
    change === latest &&
    refresh(change).catch((error) => showFailure({ text: `The engine stopped: ${error.message}` }));
  setTimeout(begin, wasRunning ? PAUSE_MS : 0);
}

function followAddress() {
  settings.readAddress();
  controls.draw();
  runSoon();
}

part("stop").onclick = async () => {
  latest++;
  (await starting).stop();
  showStatus("stopped", first ? "Stopped. The last good result is below." : "Stopped.");
};

part("reset").onclick = () => {
  settings.reset();
  followAddress();
};

part("copy").onclick = () => {
  Object.assign(part("command"), { hidden: false, textContent: settings.command() });
  // Where the clipboard is closed, the command can still be copied from the page.
  navigator.clipboard?.writeText(settings.command()).catch(() => {});
};

document.title = part("question").textContent = bundle.purpose ?? fileName(bundle.script);
window.onhashchange = followAddress;
window.onresize = () => isNarrow !== innerWidth < NARROW_PX && runSoon();
controls.offer(bundle);
followAddress();
