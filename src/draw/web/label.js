// Wraps, shortens and measures text with the browser's fonts, as src/draw/label.h describes.

export const FAMILIES = '"Microsoft YaHei", "PingFang SC", "WenQuanYi Micro Hei", sans-serif';
const LINE_HEIGHT = 1.17; // of the size; as in the program's own font, so that layouts agree
const ELLIPSIS = "…";

/**
 * @typedef {object} Font
 * @property {number} size
 * @property {boolean} bold
 * @property {number} align 0 left, 1 centre, 2 right
 * @property {number} width at which to wrap; 0 for no limit
 * @property {number} lines the most
 *
 * @typedef {object} Label
 * @property {Font} font
 * @property {{text: string, width: number}[]} lines
 * @property {number} width
 * @property {number} height
 * @property {boolean} isShortened
 */

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);

/** @param {string} text */
const widthOf = (text) => ruler.measureText(text).width;

/**
 * The largest count, up to `most`, for which some text still fits.
 * @param {number} most
 * @param {(count: number) => string} textOf
 * @param {number} width
 */
function mostThatFit(most, textOf, width) {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (widthOf(textOf(middle)) <= width) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * @param {string} text
 * @param {number} width
 * @param {number} tail the share of the characters that come after the ellipsis
 */
function shorten(text, width, tail) {
  const characters = [...text];
  /** @param {number} count */
  const kept = (count) => {
    const after = Math.floor(count * tail);
    const ending = characters.slice(characters.length - after);
    return [...characters.slice(0, count - after), ELLIPSIS, ...ending].join("");
  };
  return kept(mostThatFit(characters.length, kept, width));
}

/**
 * As much of the text as fits on a line. It breaks at a space or beside a wide character, but not
 * before a closing mark, and inside a word only if it must.
 * @param {string} text
 * @param {number} width
 */
function firstLine(text, width) {
  const words =
    text.match(/(?:[\u2e80-\u{10ffff}]|[^\s\u2e80-\u{10ffff}]+)[，。、；：！？）]*\s*|\s+/gu) ?? [];
  /** @param {string[]} pieces */
  const fitting = (pieces) => {
    const count = mostThatFit(pieces.length, (n) => pieces.slice(0, n).join("").trimEnd(), width);
    return pieces.slice(0, count).join("");
  };
  return fitting(words) || fitting([...text]) || [...text][0];
}

/**
 * @param {string} text
 * @param {Font} font
 * @returns {Label}
 */
export function layOut(text, font) {
  ruler.font = `${font.bold ? "bold " : ""}${font.size}px ${FAMILIES}`;
  const isTooWide = () => font.width > 0 && widthOf(text) > font.width;
  const texts = [];
  while (isTooWide() && texts.length < font.lines - 1) {
    const line = firstLine(text, font.width);
    texts.push(line.trimEnd());
    text = text.slice(line.length);
  }
  const isShortened = isTooWide();
  texts.push(isShortened ? shorten(text, font.width, font.lines > 1 ? 0 : 0.5) : text);
  const lines = texts.map((line) => ({ text: line, width: widthOf(line) }));
  const width = Math.max(...lines.map((line) => line.width));
  return { font, lines, width, height: lines.length * font.size * LINE_HEIGHT, isShortened };
}
