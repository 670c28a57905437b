// Runs one job at a time in a worker. A spare one stands ready, since a run is stopped by ending its.
import { bytesOf, part } from "./dom.js";

/** @param {string} id of an element that holds gzip in base64 */
function unpacked(id) {
  const packed = new Blob([bytesOf(part(id).textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class Runner {
  /** @type {((result: null) => void) | null} */
  #abandon = null;

  /**
   * @param {WebAssembly.Module} engine
   * @param {string} address of the worker's code
   */
  constructor(engine, address) {
    this.engine = engine;
    this.address = address;
    this.worker = new Worker(address);
    this.spare = new Worker(address);
  }

  static async start() {
    const [engine, code] = await Promise.all([unpacked("engine"), unpacked("worker")]);
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    return new Runner(await WebAssembly.compile(engine), address);
  }

  stop() {
    if (!this.#abandon) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    [this.worker, this.spare] = [this.spare, new Worker(this.address)];
    this.#abandon(null);
    this.#abandon = null;
  }

  /**
   * @param {Omit<Job, "engine">} job
   * @param {(text: string, share: number) => void} onProgress
   * @returns {Promise<Result | null>} null if it was stopped, or a newer job came
   */
  run(job, onProgress) {
    this.stop();
    return new Promise((resolve, reject) => {
      this.#abandon = resolve;
      this.worker.onmessage = ({ data }) => {
        if (data.kind === "progress") return onProgress(data.text, data.share);
        this.#abandon = null;
        if (data.kind === "result") resolve(data.result);
        else reject(new Error(data.text));
      };
      this.worker.postMessage({ ...job, engine: this.engine });
    });
  }
}
