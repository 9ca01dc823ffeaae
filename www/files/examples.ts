import type { Slot } from "../../pkg/wasm/core.js";
import { type Label, say } from "../words";
import { ENGLISH } from "../words/locale";
import { language } from "../words/reader";
import { unzstdBlocks } from "../zstd";

/** How the names of each slot's files begin. */
type Files = Partial<Record<Slot, string>>;

export interface Example {
  folder: string;
  name: string;
  about: string;
  credit: string;
  files: Files;
}

/** As every example's record has it. */
const PATIENTS_NAME = "Invented patient";

const EXAMPLE_FILES: Files = {
  model: "model.json",
  card: "card.json",
  record: "patient.csv",
  cohort: "cohort.csv",
};

const NETWORK_FILES: Files = { model: "model.onnx", card: "card.json", record: "patient.", cohort: "cohort/" };

function example(folder: string, [name, about, credit]: [Label, Label, Label], files = EXAMPLE_FILES): Example {
  return {
    folder,
    files,
    get name() {
      return say(name);
    },
    get about() {
      return say(about);
    },
    get credit() {
      return say(credit);
    },
  };
}

export const EXAMPLES: Example[] = [
  example("support2", ["example_support2", "example_support2_about", "example_support2_credit"]),
  example("coronary", ["example_coronary", "example_coronary_about", "example_coronary_credit"]),
  example("relapse", ["example_relapse", "example_relapse_about", "example_relapse_credit"]),
  example(
    "cardiovascular",
    ["example_cardiovascular", "example_cardiovascular_about", "example_cardiovascular_credit"],
    {
      model: "model.txt",
      card: "card.json",
      record: "patient.csv",
    },
  ),
  example("ecg", ["example_ecg", "example_ecg_about", "example_ecg_credit"], NETWORK_FILES),
  example("pneumonia", ["example_pneumonia", "example_pneumonia_about", "example_pneumonia_credit"], NETWORK_FILES),
  example("visits", ["example_visits", "example_visits_about", "example_visits_credit"], {
    ...EXAMPLE_FILES,
    model: NETWORK_FILES.model,
  }),
];

let carried: Promise<Map<string, Uint8Array<ArrayBuffer>>> | undefined;

/** Their block is a line of JSON with each file's path and size, and then the files. */
async function unpackExamples(): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
  const [bytes = new Uint8Array()] = await unzstdBlocks(["examples"]);
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes: Record<string, number> = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, bytes.subarray(end, end + size));
    end += size;
  }
  return files;
}

export async function exampleFiles({ folder, files }: Example, slot: Slot): Promise<File[]> {
  carried ??= unpackExamples();
  const own = [...(await carried)].filter(([path]) => path.startsWith(`${folder}/${files[slot]}`));
  return Promise.all(own.map(([path, bytes]) => exampleFile(path, bytes)));
}

async function exampleFile(path: string, bytes: Uint8Array<ArrayBuffer>): Promise<File> {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const file = new File([bytes], name);
  if (name !== EXAMPLE_FILES.record || language.value === ENGLISH) return file;
  return new File([(await file.text()).replace(PATIENTS_NAME, say("hand_over_invented_patient"))], name);
}
