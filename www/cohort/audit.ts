import { callOf } from "../../pkg/src/methods";
import type { Audience, Call, CohortOverview, ModelOverview, Report } from "../../pkg/wasm/core.js";
import { saveReport } from "../answer/report";
import { compute, type Watch } from "../engine/bridge";
import { say } from "../words";
import { nomogramOptions } from "./controls/Nomogram";
import { choices, cohortRequest } from "./state";

/** Every method that the open files and the view's choices allow. */
export async function saveAudit(
  model: ModelOverview,
  cohort: CohortOverview,
  audience: Audience,
  watch: Watch,
): Promise<void> {
  const request = { ...cohortRequest(), audience };
  const report = await compute<Report>({ request, report: "cohort", chosen: chosenCalls() }, watch);
  if (!report) return;
  const title = say("cohort_report_title", { count: cohort.patients, invented: cohort.synthetic });
  saveReport("bedside-audit.html", title, model, report.parts);
}

function chosenCalls(): Call[] {
  const { feature, group, numbers, period, drawsAll } = choices();
  const calls = [callOf("reliance", { all: drawsAll }), callOf("nomogram", nomogramOptions())];
  if (feature) calls.push(callOf("effects", { feature }));
  if (group) calls.push(callOf("subgroups", { by: group, numbers }));
  if (period) calls.push(callOf("comparePeriods", { by: period }));
  return calls;
}
