//! Plots on a canvas. plotters-canvas refuses an `OffscreenCanvas`, so this runs on the main thread.

use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{JsResult, plain};
use crate::plot::{self, Chart, Figure, Font, Purpose};

/// Sizes `canvas` to `width` CSS pixels of `density` device pixels each, and draws on it.
#[wasm_bindgen(js_name = drawChart, unchecked_return_type = "Region[]")]
pub fn draw_chart(
    canvas: HtmlCanvasElement,
    chart: Ts<Chart>,
    width: i32,
    density: f64,
    titled: bool,
) -> JsResult<JsValue> {
    let context = context(&canvas)?;
    let figure = layout(
        &context,
        &chart.to_rust()?,
        width,
        if titled { Purpose::Export } else { Purpose::Page },
    );
    // plotters clips to the canvas's own size, so that may not be less than the figure's.
    let density = density.max(1.0);
    canvas.set_width((f64::from(figure.width) * density).round() as u32);
    canvas.set_height((f64::from(figure.height) * density).round() as u32);
    context.scale(density, density).map_err(|_| no_canvas())?;
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(no_canvas)?;
    plot::paint(&figure, &backend.into_drawing_area(), 1.0)?;
    plain(&figure.regions)
}

/// `canvas` only measures the text.
#[wasm_bindgen(js_name = chartAsSvg)]
pub fn chart_as_svg(canvas: &HtmlCanvasElement, chart: Ts<Chart>, width: i32) -> JsResult<String> {
    Ok(plot::svg(&layout(&context(canvas)?, &chart.to_rust()?, width, Purpose::Export)))
}

fn layout(
    context: &CanvasRenderingContext2d,
    chart: &Chart,
    width: i32,
    purpose: Purpose,
) -> Figure {
    chart.layout(width, purpose, &|text, Font { size, bold }| {
        context.set_font(&format!(
            "{} {size}px {}",
            if bold { "bold" } else { "normal" },
            plot::FONT_FAMILY
        ));
        context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    })
}

fn context(canvas: &HtmlCanvasElement) -> JsResult<CanvasRenderingContext2d> {
    canvas
        .get_context("2d")
        .ok()
        .flatten()
        .and_then(|context| context.dyn_into().ok())
        .ok_or_else(no_canvas)
}

fn no_canvas() -> JsError {
    JsError::new("This browser cannot draw the plot. Use the table instead.")
}
