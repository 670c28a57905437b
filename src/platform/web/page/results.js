// Shows a result: its finding, what has changed since the first, and then all the rest.
import { make, part, quiet } from "./dom.js";
import { addressOf, downloadButton } from "./downloads.js";

const MOST_CHANGES = 8;
const MOST_WARNINGS = 3; // before the rest are folded away

/** @typedef {Exclude<Shown, Table | {kind: "picture"}>} Line */

/** @param {Omit<Table, "kind">} table */
function tableOf({ names, isText, rows, notes }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    make(
      "tr",
      {},
      ...cells.map((cell, at) => make(tag, { className: isText[at] ? "text" : "" }, cell)),
    );
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  const table = make("table", {}, make("thead", {}, row("th", names)), body);
  return make(
    "div",
    {},
    make("div", { className: "scroller", tabIndex: 0 }, table),
    ...notes.map(quiet),
  );
}

/** @param {{title: string, svg: string}} picture */
function figureOf({ title, svg }) {
  const image = make("img", { alt: title, src: addressOf(svg) });
  image.onload = () => URL.revokeObjectURL(image.src);
  return make("figure", {}, image);
}

/** Whether a line was laid out in columns, or drawn. @param {string} text */
const isLaidOut = (text) => /\S {2,}\S|\t|[│┤└]/.test(text);

/**
 * Tables and lines, in the order printed. Lines that follow each other make one block.
 * @param {Shown[]} shown
 */
function printedOf(shown) {
  /** @type {(Table | string[])[]} */
  const blocks = [];
  for (const item of shown) {
    const last = blocks.at(-1);
    if (item.kind === "table") blocks.push(item);
    else if (item.kind === "text" && Array.isArray(last)) last.push(item.text);
    else if (item.kind === "text") blocks.push([item.text]);
  }
  return blocks.map((block) =>
    Array.isArray(block)
      ? make(
          block.some(isLaidOut) ? "pre" : "p",
          { className: "printed" },
          block.join("\n").replace(/^\n+/, ""),
        )
      : tableOf(block),
  );
}

/**
 * A script leads with its answer. If it begins with a table, its first picture's title says it.
 * @param {Result} result
 * @returns {{text: string, item?: Shown}}
 */
function findingOf({ shown }) {
  const item = shown.find(
    (one) => one.kind === "table" || (one.kind === "text" && one.text.trim()),
  );
  if (item?.kind === "text" && !isLaidOut(item.text)) return { text: item.text, item };
  return { text: shown.find((one) => one.kind === "picture")?.title ?? "" };
}

/** @param {number} value */
const spell = (value) =>
  value.toLocaleString("en", {
    maximumSignificantDigits: Number.isInteger(value) && Math.abs(value) < 1e15 ? 15 : 4,
    notation: Math.abs(value) >= 1e15 ? "scientific" : "standard",
  });

/**
 * @param {Result} result
 * @param {Result} first
 */
function changesOf(result, first) {
  const rows = result.figures.flatMap(({ name, value: now }) => {
    const was = first.figures.find((figure) => figure.name === name)?.value;
    if (was === undefined || was === now) return [];
    return [[name, spell(was), spell(now), (now > was ? "+" : "") + spell(now - was)]];
  });
  const [before, now] = [findingOf(first).text, findingOf(result).text];
  const said = before === now ? [] : [quiet(`At first: ${before}`)];
  if (rows.length === 0) return said[0] ? said : [quiet("The headline figures have not changed.")];
  const notes =
    rows.length > MOST_CHANGES ? [`${rows.length - MOST_CHANGES} more have changed.`] : [];
  const names = ["figure", "at first", "now", "change"];
  return [...said, tableOf({ names, isText: [true], rows: rows.slice(0, MOST_CHANGES), notes })];
}

/**
 * @param {Shown[]} shown
 * @param {Line["kind"]} kind
 */
const linesOf = (shown, kind) => shown.flatMap((one) => (one.kind === kind ? one.text : []));

/** @param {Shown[]} shown */
function warningsOf(shown) {
  const all = linesOf(shown, "warning").map((text) => make("p", { className: "warning" }, text));
  if (all.length <= MOST_WARNINGS + 1) return all;
  const summary = make("summary", {}, `${all.length - MOST_WARNINGS} more warnings`);
  return [
    ...all.slice(0, MOST_WARNINGS),
    make("details", {}, summary, ...all.slice(MOST_WARNINGS)),
  ];
}

/** @type {(title: string, children: HTMLElement[]) => HTMLElement[]} */
const section = (title, children) => (children[0] ? [make("h2", {}, title), ...children] : []);

/**
 * Waits for the pictures, so that the page changes once and does not jump.
 * @param {Result} result
 * @param {Result | null} first to compare with, if anything has been changed
 * @returns {Promise<() => void>} puts it on the page
 */
export async function prepare(result, first) {
  const { shown } = result;
  const finding = findingOf(result);
  const figures = shown.flatMap((one) => (one.kind === "picture" ? figureOf(one) : []));
  await Promise.allSettled(figures.map((figure) => figure.querySelector("img")?.decode()));
  const buttons = [...result.files].map(([path, bytes]) => downloadButton(path, bytes));
  const printed = printedOf(shown.filter((one) => one !== finding.item));
  return () => {
    part("finding").replaceChildren(
      make("p", { className: "finding" }, finding.text),
      ...(first ? changesOf(result, first) : []),
    );
    part("details").replaceChildren(
      ...warningsOf(shown),
      ...figures,
      ...section("Details", [...printed, ...linesOf(shown, "note").map(quiet)]),
      ...section("Download", buttons[0] ? [make("p", { className: "actions" }, ...buttons)] : []),
    );
  };
}
