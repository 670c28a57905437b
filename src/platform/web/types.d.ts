// What the page, its worker and lua/sandbox/app/page say to each other.

type Value = string | number | boolean;

/** A knob, or an option of the script's. */
interface Control {
  name: string;
  type: "integer" | "real" | "boolean" | "choice" | "text" | "file";
  value?: Value;
  flag?: string;
  help?: string;
  /** Whether every script has this option. */
  isHosts?: boolean;
  choices?: Value[];
  min?: number;
  max?: number;
  step?: number;
}

/** What `--page` puts in the file. */
interface Bundle {
  script: string;
  purpose?: string;
  /** The command line, after the script's name. */
  words: string[];
  sliders?: string[];
  knobs: Control[];
  options: Control[];
  /** By path, in base64. */
  files: Record<string, string>;
}

interface Table {
  kind: "table";
  names: string[];
  isText: boolean[];
  rows: string[][];
  notes: string[];
}

type Shown =
  | Table
  | { kind: "text" | "note" | "warning"; text: string }
  | { kind: "picture"; title: string; svg: string };

interface Outcome {
  failure?: { text: string; line?: number } | null;
  knobs: Control[];
  options: Control[];
  figures: { name: string; value: number }[];
  saved: string[];
}

type News = Shown | { kind: "progress"; text: string; share: number } | ({ kind: "end" } & Outcome);

interface Job {
  engine: WebAssembly.Module;
  words: string[];
  files: Map<string, Uint8Array>;
}

interface Result extends Outcome {
  shown: Shown[];
  files: Map<string, Uint8Array<ArrayBuffer>>;
}

/** Emscripten's loader, which the build supplies. */
declare module "sandbox-engine" {
  export default function start(settings: object): Promise<{
    callMain(words: string[]): number;
    FS: {
      mkdirTree(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, bytes: Uint8Array): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
      analyzePath(path: string): { exists: boolean };
      makedev(major: number, minor: number): number;
      registerDevice(device: number, operations: object): void;
      mkdev(path: string, device: number): void;
    };
  }>;
}
