// A canvas that writes SVG, as src/draw/canvas.h describes. Numbers arrive as lists.
import { FAMILIES } from "./label.js";

const FARTHEST = 1e6;
const BASELINE = 0.8; // of a line's height

/** @param {number} value */
const short = (value) => Math.round(Math.max(-FARTHEST, Math.min(FARTHEST, value)) * 100) / 100;

/** @param {number} rgb */
const colour = (rgb) => "#" + rgb.toString(16).padStart(6, "0");

/** @param {string} text */
const escape = (text) =>
  text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ").replace(/[<>&"]/g, (c) => `&#${c.charCodeAt(0)};`);

export class Canvas {
  #outline = "";
  #clipCount = 0;
  #isClipped = false;
  #parts;

  /**
   * @param {number} width
   * @param {number} height
   * @param {string} title
   */
  constructor(width, height, title) {
    this.#parts = [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ` +
        `viewBox="0 0 ${width} ${height}" font-family="${escape(FAMILIES)}" ` +
        `stroke-linejoin="round" xml:space="preserve"><title>${escape(title)}</title>`,
      `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ];
  }

  /** @param {Float64Array} points x, y, x, y, ... */
  line(points) {
    let command = "M";
    for (let at = 0; at < points.length; at += 2) {
      const isFinite = Number.isFinite(points[at] + points[at + 1]);
      if (isFinite) this.#outline += `${command}${short(points[at])} ${short(points[at + 1])}`;
      command = isFinite ? "L" : "M";
    }
  }

  /** @param {Float64Array} points */
  polygon(points) {
    this.line(points);
    if (this.#outline) this.#outline += "Z";
  }

  /** @param {Float64Array} circle */
  circle(circle) {
    if (!circle.every(Number.isFinite)) return;
    const [x, y, radius] = [...circle].map(short);
    /** @param {number} across */
    const half = (across) => `a${radius} ${radius} 0 1 1 ${across} 0`;
    this.#outline += `M${short(x - radius)} ${y}${half(2 * radius)}${half(-2 * radius)}Z`;
  }

  /** @param {Float64Array} paint */
  paint([fill, fillOpacity, stroke, strokeOpacity, width, dash, gap]) {
    let style = `fill="${fillOpacity > 0 ? colour(fill) : "none"}" fill-opacity="${fillOpacity}"`;
    if (strokeOpacity > 0) style += ` stroke="${colour(stroke)}" stroke-width="${width}"`;
    if (dash > 0) style += ` stroke-dasharray="${dash} ${gap}"`;
    if (this.#outline) this.#parts.push(`<path d="${this.#outline}" ${style}/>`);
    this.#outline = "";
  }

  /** @param {Float64Array} corners */
  clip(corners) {
    this.unclip();
    const [left, top, right, bottom] = [...corners].map(short);
    const id = `clip-${left}-${top}-${right}-${bottom}-${++this.#clipCount}`;
    const shape = `<path d="M${left} ${top}H${right}V${bottom}H${left}Z"/>`;
    this.#parts.push(`<clipPath id="${id}">${shape}</clipPath><g clip-path="url(#${id})">`);
    this.#isClipped = true;
  }

  unclip() {
    if (this.#isClipped) this.#parts.push("</g>");
    this.#isClipped = false;
  }

  /**
   * Each line is held to its measured width, so the layout stands where the fonts differ.
   * @param {import("./label.js").Label} label
   * @param {number} left
   * @param {number} top
   * @param {number} radians
   * @param {number} rgb
   */
  write({ font, lines, width, height }, left, top, radians, rgb) {
    const degrees = short((radians * 180) / Math.PI);
    const style =
      `transform="translate(${short(left)} ${short(top)}) rotate(${degrees})" ` +
      `font-size="${font.size}" font-weight="${font.bold ? 700 : 400}" fill="${colour(rgb)}"`;
    for (const [index, line] of lines.entries()) {
      const x = short(((width - line.width) * font.align) / 2);
      const y = short(((index + BASELINE) * height) / lines.length);
      const length = `textLength="${short(line.width)}" lengthAdjust="spacingAndGlyphs"`;
      this.#parts.push(`<text x="${x}" y="${y}" ${length} ${style}>${escape(line.text)}</text>`);
    }
  }

  finish() {
    this.unclip();
    return this.#parts.join("\n") + "\n</svg>\n";
  }
}
