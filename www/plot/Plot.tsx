import { signal, useSignal } from "@preact/signals";
import type { Chart } from "../../pkg/wasm/core.js";
import { messageOf } from "../engine/bridge";
import { Alert } from "../Messages";
import { useLook } from "../network/Look";
import { view } from "../views";
import { say } from "../words";
import { Canvas } from "./Canvas";
import { DataTable } from "./DataTable";
import { FigureDialog } from "./FigureDialog";
import "./plot.css";
import { savePng, saveSvg } from "./save";

/** By plot name, so that the choice lasts from one patient to the next. */
const shownAsTable = signal<Record<string, boolean>>({});

interface Props {
  chart: Chart;
  name: string;
  /** A first estimate cannot be saved. Only the clinician's view has any. */
  isRough?: boolean;
}

export function Plot({ chart, name, isRough = false }: Props) {
  // It is kept with its chart, which is not drawn again unasked: that could crash again.
  const failure = useSignal<{ chart: Chart; message: string } | undefined>(undefined);
  const message = failure.value?.chart === chart ? failure.value.message : undefined;
  const isTable = shownAsTable.value[name] || message !== undefined;
  const unsaved = useSignal<string[]>([]);
  const isChoosing = useSignal(false);
  // A clinician seldom saves a figure, and the dialog has both formats.
  const isAtBedside = view.value === "patient";
  const fail = (error: unknown) => {
    failure.value = { chart, message: messageOf(error) };
  };
  const { shown, isPicture, controls } = useLook(chart, fail);
  const saveWith = (save: typeof saveSvg) => {
    unsaved.value = [];
    save(shown, name).catch((error) => (unsaved.value = [messageOf(error)]));
  };
  const toggle = () => {
    failure.value = undefined;
    shownAsTable.value = { ...shownAsTable.value, [name]: !isTable };
  };
  return (
    <div class="chart">
      {message !== undefined && <Alert messages={[say("plot_not_drawn", { message })]} />}
      {/* A picture starts without its map, so the switch must be seen first. */}
      {!isTable && isPicture && controls}
      {isTable ? (
        <DataTable table={chart.table} caption={say("plot_values", { name })} />
      ) : (
        <Canvas chart={shown} onFailure={fail} />
      )}
      <div class="plot-tools">
        {!isTable && !isPicture && controls}
        <button type="button" onClick={toggle}>
          {say(isTable ? "plot_show_plot" : "plot_show_table")}
        </button>
        {!isAtBedside && (
          <>
            <button type="button" onClick={() => saveWith(saveSvg)}>
              {say("plot_save_svg")}
            </button>
            <button type="button" onClick={() => saveWith(savePng)}>
              {say("plot_save_png")}
            </button>
          </>
        )}
        <button
          type="button"
          aria-haspopup="dialog"
          aria-disabled={isRough}
          onClick={() => (isChoosing.value = !isRough)}
        >
          {say(isAtBedside ? "plot_save" : "figure_options")}
        </button>
      </div>
      {unsaved.value.length > 0 && <Alert messages={unsaved.value} />}
      {isChoosing.value && !isRough && (
        <FigureDialog chart={shown} name={name} onClose={() => (isChoosing.value = false)} />
      )}
    </div>
  );
}
