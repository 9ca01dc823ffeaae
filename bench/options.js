// What the benchmark is asked for.

import { parseArgs } from "node:util";

export const USAGE = `Usage: npm run bench -- [options]
  --only PART,PART     Of: PARTS
  --kinds svc,network  For the parts that time many kinds of model
  --sizes small,large  Or medium, features-1000, categories-1000, classes-30
  --workloads A,B      For trees
  --tasks path_2000    For trees
  --every-peer         For trees: also the peers that have always been much slower
  --rounds 3           For trees, command and page-scale: take each side's fastest of several
  --timeout 10         Seconds to wait for one cell of package, growth, command or page
  --no-build           Use the package and page that are built already
The networks part takes PyTorch from conda-forge. To use your own, set TORCH_PYTHON to a Python that has torch,
torchvision, captum and onnx.`;

/** @typedef {ReturnType<typeof readOptions> & { python: string, folder: string }} Bench With the peers' Python, and the workloads' folder. */

export function readOptions() {
  const { values } = parseArgs({
    options: {
      only: { type: "string" },
      kinds: { type: "string" },
      sizes: { type: "string" },
      workloads: { type: "string" },
      tasks: { type: "string" },
      "every-peer": { type: "boolean" },
      rounds: { type: "string", default: "1" },
      timeout: { type: "string", default: "10" },
      "no-build": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  return {
    only: values.only?.split(","),
    kinds: values.kinds?.split(","),
    sizes: values.sizes?.split(","),
    workloads: values.workloads?.split(","),
    tasks: values.tasks?.split(","),
    everyPeer: values["every-peer"],
    rounds: Number(values.rounds),
    /** In milliseconds. */
    timeout: 1000 * Number(values.timeout),
    builds: !values["no-build"],
    wantsHelp: values.help,
  };
}
