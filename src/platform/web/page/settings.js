// What the reader has changed: in the address, and as a command line.
import { fileName } from "./dom.js";

/** @param {string} word */
const quoted = (word) => (/^[\w./:=+,-]+$/.test(word) ? word : `"${word.replaceAll('"', '\\"')}"`);

/** @param {Control} control */
const keyOf = (control) => control.flag ?? "set." + control.name;

export class Settings {
  /** Values as they would be typed, under "set.KNOB" or an option's flag. */
  #typed = new URLSearchParams();
  /** @type {Map<string, {name: string, bytes: Uint8Array}>} by flag; too large for the address */
  #dropped = new Map();

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.bundle = bundle;
  }

  /** Takes from the address only what has a control, as anyone may have written it. */
  readAddress() {
    const flags = this.bundle.options.filter((one) => one.type !== "file").map(keyOf);
    const given = [...new URLSearchParams(location.hash.slice(1))];
    this.#typed = new URLSearchParams(
      given.filter(([key]) => key.startsWith("set.") || flags.includes(key)),
    );
  }

  #writeAddress() {
    history.replaceState(null, "", location.href.split("#")[0] + "#" + this.#typed);
  }

  get isChanged() {
    return this.#typed.size + this.#dropped.size > 0;
  }

  /**
   * @param {Control} control
   * @returns {string | null} null unless it has been changed
   */
  get(control) {
    return this.#dropped.get(keyOf(control))?.name ?? this.#typed.get(keyOf(control));
  }

  /**
   * @param {Control} control
   * @param {string} typed nothing, or its first value, puts it back
   */
  set(control, typed) {
    if (typed === "" || typed === String(control.value)) this.#typed.delete(keyOf(control));
    else this.#typed.set(keyOf(control), typed);
    this.#writeAddress();
  }

  /**
   * @param {Control} control
   * @param {File} file
   */
  async drop(control, file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.#dropped.set(keyOf(control), { name: fileName(file.name), bytes });
  }

  reset() {
    this.#typed = new URLSearchParams();
    this.#dropped.clear();
    this.#writeAddress();
  }

  /** The dropped files, by the paths that `words` gives them. */
  files() {
    return new Map([...this.#dropped.values()].map(({ name, bytes }) => [name, bytes]));
  }

  /** The command line after the program's name. Of two values for one thing, the later counts. */
  words() {
    const typed = [...this.#typed].flatMap(([key, value]) =>
      key.startsWith("set.")
        ? ["--set", `${key.slice("set.".length)}=${value}`]
        : `${key}=${value}`,
    );
    const dropped = [...this.#dropped].map(([flag, file]) => `${flag}=${file.name}`);
    return [this.bundle.script, ...this.bundle.words, ...typed, ...dropped];
  }

  command() {
    return ["sandbox", ...this.words().map(quoted)].join(" ");
  }
}
