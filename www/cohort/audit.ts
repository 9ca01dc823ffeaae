import type { ModelOverview, Panel, Topic } from "../../pkg/wasm/core.js";
import { saveReport } from "../answer/report";
import { computeAll } from "../answer/Task";
import type { Watch } from "../engine/bridge";
import { isInUse, overview } from "../files/state";
import { choices, enquiry } from "./state";

const FEATURES_SHOWN = 4;
/** The reason itself could name a patient. */
const UNANSWERED: Panel = {
  blocks: [{ kind: "warning", body: "This could not be worked out for this cohort. The page says why." }],
  provenance: [],
  data: null,
};

/** Every question that the open files and the view's choices allow. Without `marks`, it holds only aggregates. */
export async function saveAudit(model: ModelOverview, marks: boolean, watch: Watch): Promise<void> {
  const [asked, { feature, group, period }] = [enquiry(model, marks), choices()];
  const first = await computeAll(
    [
      ["", { enquiry: asked, topic: "subject" }],
      ["What does it rely on?", { enquiry: asked, topic: "reliance" }],
    ],
    {
      ...watch,
      onProgress() {},
    },
  );
  const strongest: string[] = JSON.parse(first[1]?.[1].data ?? "[]").slice(0, FEATURES_SHOWN);
  const topics: [string, Topic | false | null | ""][] = [
    ["Do other measures agree?", "importance"],
    ["How sensitive is it to each input?", "sensitivity"],
    ["How does each feature act?", "contrary"],
    ...[...new Set([...strongest, feature])].map((name): [string, Topic | ""] => ["", name && { effect: name }]),
    ["Which features act together?", "pairs"],
    ["Can it be said simply?", "surrogate"],
    ["", "ruleList"],
    ["", "prototypes"],
    ["Does it work here?", asked.outcome !== null && "performance"],
    ["", asked.outcome !== null && "atThreshold"],
    ["For whom does it fail?", group && { groups: group }],
    ["Has anything changed between periods?", period && { periods: period }],
    ["How does the second cohort differ?", isInUse("secondCohort") && "secondCohort"],
    ["How does the second model differ?", isInUse("secondModel") && "secondModel"],
  ];
  const rest = await computeAll(
    topics.flatMap(([title, topic]) => (topic ? [[title, { enquiry: asked, topic }]] : [])),
    watch,
    UNANSWERED,
  );
  const { patients = 0, synthetic } = overview.value.cohort ?? {};
  saveReport(
    "bedside-audit.html",
    `Audit on ${patients.toLocaleString("en")} ${synthetic ? "invented " : ""}patients`,
    model,
    [...first, ...rest],
  );
}
