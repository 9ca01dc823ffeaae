import { callOf } from "../../pkg/src/methods";
import type { Audience, Call, Report } from "../../pkg/wasm/core.js";
import { masthead, saveReport } from "../answer/report";
import { compute, type Watch } from "../engine/jobs";
import { isNetwork } from "../files/state";
import { conceptOptions } from "./controls/Concepts";
import { nomogramOptions } from "./controls/Nomogram";
import { choices, cohortRequest } from "./state";

/** Every method that the open files and the view's choices allow. */
export async function saveAudit(audience: Audience, watch: Watch): Promise<void> {
  const request = { ...cohortRequest(), audience };
  const report = await compute<Report>(
    { request, report: "cohort", chosen: chosenCalls(), masthead: masthead() },
    watch,
  );
  if (report) saveReport("bedside-audit.html", report);
}

function chosenCalls(): Call[] {
  const { feature, group, numbers, period, drawsAll, concept, conceptCount } = choices();
  const calls = isNetwork() ? [] : [callOf("reliance", { all: drawsAll }), callOf("nomogram", nomogramOptions())];
  if (feature) calls.push(callOf("effects", { feature }));
  if (group) calls.push(callOf("subgroups", { by: group, numbers }));
  if (choices().interceptOnly) calls.push(callOf("recalibration", { interceptOnly: true }));
  if (period) calls.push(callOf("comparePeriods", { by: period }));
  if (concept) calls.push(callOf("tcav", conceptOptions()), callOf("cace", conceptOptions()));
  if (conceptCount) calls.push(callOf("ace", { count: conceptCount }));
  return calls;
}
