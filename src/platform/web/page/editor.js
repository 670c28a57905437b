// The script, to read and to change.
import { make, part } from "./dom.js";

export class Editor {
  #area = /** @type {HTMLTextAreaElement} */ (part("source"));

  /**
   * @param {Uint8Array} bytes
   * @param {() => void} onChange
   */
  constructor(bytes, onChange) {
    /** What runs: the first bytes until a change is asked to. */
    this.bytes = bytes;
    this.isChanged = false;
    const first = new TextDecoder().decode(bytes);
    /** @param {boolean} isChanged */
    const take = (isChanged) => {
      if (!isChanged) this.#area.value = first;
      this.bytes = isChanged ? new TextEncoder().encode(this.#area.value) : bytes;
      this.isChanged = isChanged;
      onChange();
    };
    this.#area.value = first;
    this.#area.oninput = () => this.mark();
    this.#area.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) take(true);
    };
    part("run").onclick = () => take(true);
    part("undo").onclick = () => take(false);
    this.mark();
  }

  /**
   * Numbers the lines.
   * @param {number} [faulty] the one to mark
   */
  mark(faulty) {
    const numbers = this.#area.value.split("\n").map((_, index) => index + 1);
    this.#area.rows = numbers.length + 1;
    part("line-numbers").replaceChildren(
      ...numbers.map((line) => (line === faulty ? make("mark", {}, `${line}\n`) : `${line}\n`)),
    );
  }

  /** @param {number} line */
  goTo(line) {
    const lines = this.#area.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    /** @type {HTMLDetailsElement} */ (part("script-section")).open = true;
    this.#area.focus();
    this.#area.setSelectionRange(end - (lines.at(-1) ?? "").length, end);
    part("line-numbers").querySelector("mark")?.scrollIntoView({ block: "center" });
  }
}
