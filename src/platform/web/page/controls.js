// A control for each knob and option.
import { fileName, make, part, quiet } from "./dom.js";

const MOST_KNOBS = 8; // without a search
const MOST_FOUND = 40;

/** @typedef {import("./settings.js").Settings} Settings */

/**
 * @param {Control} control
 * @param {string} value
 * @param {(typed: string) => void} set
 * @returns {HTMLElement[]} the first is the one that the label names
 */
function numberInputs(control, value, set) {
  const step = control.type === "integer" ? "1" : "any";
  const box = make("input", { type: "number", step, value });
  box.onchange = () => set(box.value);
  if (control.min === undefined || control.max === undefined) return [box];
  const slider = make("input", { type: "range", ariaLabel: control.name });
  const take = () => {
    const held = box.value === "" ? [] : [Number(box.value)];
    slider.min = String(Math.min(control.min ?? 0, ...held));
    slider.max = String(Math.max(control.max ?? 0, ...held));
    slider.step = String(control.step ?? 1);
    slider.value = box.value;
  };
  take();
  box.addEventListener("change", take);
  slider.oninput = () => set((box.value = slider.value));
  return [box, slider];
}

/**
 * @param {Control} control
 * @param {string} value
 * @param {(typed: string) => void} set
 * @returns {HTMLElement[]}
 */
function inputsOf(control, value, set) {
  if (control.type === "boolean") {
    const box = make("input", { type: "checkbox", role: "switch", checked: value === "true" });
    box.onchange = () => set(String(box.checked));
    return [box];
  }
  if (control.type === "integer" || control.type === "real")
    return numberInputs(control, value, set);
  const choices = control.choices?.map((choice) => new Option(String(choice), String(choice)));
  const input = choices ? make("select", {}, ...choices) : make("input", { type: "text" });
  input.value = value;
  input.onchange = () => set(input.value);
  return [input];
}

/**
 * @param {HTMLElement} zone
 * @param {(file: File) => void} take
 */
function fileInput(zone, take) {
  const input = make("input", { type: "file" });
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.onclick = () => (input.value = ""); // so that the same file can be chosen again
  zone.ondrop = (event) => event.dataTransfer?.files[0] && take(event.dataTransfer.files[0]);
  return input;
}

export class Controls {
  /** @type {Control[]} */
  #knobs = [];
  /** @type {Control[]} */
  #options = [];
  #described = "";
  #count = 0;

  /**
   * @param {Settings} settings
   * @param {() => void} onChange
   */
  constructor(settings, onChange) {
    this.settings = settings;
    this.onChange = onChange;
    part("search").oninput = () => this.#drawKnobs();
    // A file that misses its mark must not take the page's place.
    window.ondragover = window.ondrop = (event) => event.preventDefault();
  }

  /**
   * Leaves the controls alone if they are the same, as one of them may be in the reader's hand.
   * @param {{knobs: Control[], options: Control[]}} all
   */
  offer({ knobs, options }) {
    const described = JSON.stringify([knobs, options]);
    if (described === this.#described) return;
    [this.#described, this.#knobs, this.#options] = [described, knobs, options];
    this.draw();
  }

  draw() {
    const own = this.#options.filter((option) => !option.isHosts);
    const hosts = this.#options.filter((option) => option.isHosts);
    part("option-section").hidden = own.length === 0;
    part("options").replaceChildren(...own.map((option) => this.#make(option)));
    part("host-options").replaceChildren(...hosts.map((option) => this.#make(option)));
    part("host-title").textContent = hosts.length > 1 ? "Seed, and how tables are read" : "Seed";
    part("knob-section").hidden = this.#knobs.length === 0;
    part("search").hidden = this.#knobs.length <= MOST_KNOBS;
    this.#drawKnobs();
  }

  #drawKnobs() {
    const sought = /** @type {HTMLInputElement} */ (part("search")).value.trim().toLowerCase();
    const found = this.#knobs.filter((knob) =>
      `${knob.name} ${knob.help ?? ""}`.toLowerCase().includes(sought),
    );
    const most = sought || this.settings.bundle.sliders ? MOST_FOUND : MOST_KNOBS;
    const shown = found.filter((knob, place) => place < most || this.settings.get(knob) !== null);
    part("knobs").replaceChildren(...shown.map((knob) => this.#make(knob)));
    const rest = found.length - shown.length;
    part("more-knobs").textContent =
      found.length === 0 ? "No knob has that name." : rest > 0 ? `Search to see ${rest} more.` : "";
  }

  /** @param {Control} control */
  #make(control) {
    const id = `control-${++this.#count}`;
    const [row, state] = [make("div", { className: `control ${control.type}` }), quiet("")];
    const first = control.type === "file" ? fileName(String(control.value ?? "")) : control.value;
    const update = () => {
      const now = this.settings.get(control);
      const was =
        now === null ? "" : `At first: ${first === undefined || first === "" ? "not set" : first}.`;
      const file =
        control.type === "file" ? `${now ?? (first || "No file")}: drop another here.` : "";
      row.classList.toggle("moved", now !== null);
      state.textContent = [file, was].join(" ").trim();
    };
    const change = () => (update(), this.onChange());
    const inputs =
      control.type === "file"
        ? [fileInput(row, (file) => this.settings.drop(control, file).then(change))]
        : inputsOf(control, this.settings.get(control) ?? String(control.value ?? ""), (typed) => {
            this.settings.set(control, typed);
            change();
          });
    inputs[0].id = id;
    update();
    const help = control.help ? [quiet(control.help)] : [];
    row.append(make("label", { htmlFor: id }, control.name), ...inputs, ...help, state);
    return row;
  }
}
