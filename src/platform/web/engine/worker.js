// Runs each job in a fresh engine, off the page's thread. The page stops a run by ending the worker.
import start from "sandbox-engine";
import { Canvas } from "../../../draw/web/canvas.js";
import { layOut } from "../../../draw/web/label.js";
import * as text from "./text.js";

const HOME = "/-/-/-/-/-/-/-/-"; // deep, so that a path may begin with ".."
const REPORTS = "/dev/page"; // where lua/sandbox/app/page/session.lua writes, a line of JSON each
const MOST_SHOWN = 2000;

/** @typedef {Awaited<ReturnType<typeof start>>["FS"]} Disk */

/**
 * @param {Disk} disk
 * @param {Map<string, Uint8Array>} files
 */
function unpack(disk, files) {
  disk.mkdirTree(HOME);
  disk.chdir(HOME);
  for (const [path, bytes] of files) {
    const whole = path.startsWith("/") ? path : `${HOME}/${path}`;
    disk.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    disk.writeFile(whole, bytes);
  }
}

/**
 * @param {Disk} disk
 * @param {(report: News) => void} hear
 */
function listen(disk, hear) {
  const [device, decoder] = [disk.makedev(64, 0), new TextDecoder()];
  let unfinished = "";
  /** @type {(stream: object, heap: Int8Array, offset: number, length: number) => number} */
  const write = (_stream, heap, offset, length) => {
    const piece = decoder.decode(heap.slice(offset, offset + length), { stream: true });
    const lines = (unfinished + piece).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) hear(JSON.parse(line));
    return length;
  };
  disk.registerDevice(device, { write });
  disk.mkdev(REPORTS, device);
}

/**
 * @param {Job} job
 * @returns {Promise<Result>}
 */
async function run({ engine, words, files }) {
  /** @type {Result} */
  const result = { shown: [], knobs: [], options: [], figures: [], saved: [], files: new Map() };
  let lineCount = 0;
  /** @param {"text" | "note"} kind */
  const printer = (kind) => (/** @type {string} */ line) => {
    if (++lineCount <= MOST_SHOWN) result.shown.push({ kind, text: line });
  };
  const { FS: disk, callMain } = await start({
    /** @type {(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(engine, imports).then(done),
    stdin: () => null,
    print: printer("text"),
    printErr: printer("note"),
    canvases: new Map(),
    Canvas,
    layOut,
    text,
  });
  unpack(disk, files);
  listen(disk, (report) => {
    if (report.kind === "progress") postMessage(report);
    else if (report.kind === "end") Object.assign(result, report);
    else if (report.kind === "picture" || ++lineCount <= MOST_SHOWN) result.shown.push(report);
  });
  result.failure = { text: "The script was stopped before its end: it may need too much memory." };
  callMain(words);
  if (lineCount > MOST_SHOWN) {
    result.shown.push({
      kind: "note",
      text: `${lineCount - MOST_SHOWN} more lines are not shown.`,
    });
  }
  for (const path of result.saved) {
    if (disk.analyzePath(path).exists) result.files.set(path, disk.readFile(path));
  }
  return result;
}

onmessage = ({ data: job }) =>
  run(job).then(
    (result) => postMessage({ kind: "result", result }),
    (error) => postMessage({ kind: "crash", text: String(error) }),
  );
