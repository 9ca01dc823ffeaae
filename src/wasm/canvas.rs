//! Plots on a canvas. plotters-canvas refuses an `OffscreenCanvas`, so this runs on the main thread.

use js_sys::Array;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};
use plotters_canvas::CanvasBackend;
use tsify::Ts;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::methods::options;
use super::{JsResult, plain};
use crate::Error;
use crate::plot::{self, Chart, Colour, Figure, Font, Look, Mark, Palette, Place, Print, Raster};
use crate::words::say;

const PAGE_FAMILY: &str = "system-ui, sans-serif";
/// plotters counts in whole units, so shapes are drawn in so many to a pixel.
const FINENESS: f64 = 32.0;
/// In device pixels. Browsers give a blank canvas beyond them.
const LONGEST_SIDE: f64 = 32_000.0;
const LARGEST_ON_PAGE: f64 = 16e6;
const LARGEST_SAVED: f64 = 120e6;

/// Sizes `canvas` to `width` CSS pixels of up to `density` device pixels each, and draws on it.
#[wasm_bindgen(js_name = drawChart, unchecked_return_type = "Region[]")]
pub fn draw_chart(
    canvas: HtmlCanvasElement,
    chart: Ts<Chart>,
    width: i32,
    density: f64,
    is_dark: bool,
) -> JsResult<JsValue> {
    let context = context(&canvas)?;
    let figure = chart.to_rust()?.layout(width, &|text, Font { size, bold }| {
        let weight = if bold { "bold" } else { "normal" };
        context.set_font(&format!("{weight} {size}px {PAGE_FAMILY}"));
        context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    });
    let density = density.max(1.0).min(greatest_density(&figure, LARGEST_ON_PAGE));
    let palette = if is_dark { &Palette::DARK } else { &Palette::LIGHT };
    paint(&figure, canvas, density, PAGE_FAMILY, palette)?;
    plain(&figure.regions)
}

/// Sizes `canvas` to the figure's width at `dpi`, and draws on it.
#[wasm_bindgen(js_name = printChart)]
pub fn print_chart(
    canvas: HtmlCanvasElement,
    chart: Ts<Chart>,
    print: Ts<Print>,
    dpi: f64,
) -> JsResult<()> {
    let print = options(print)?;
    let figure = chart.to_rust()?.printed(&print)?;
    let density =
        (print.width / plot::MILLIMETRES_PER_INCH * dpi).round() / f64::from(figure.width);
    if density > greatest_density(&figure, LARGEST_SAVED) {
        return Err(Error::Refused(say!(print_too_many_pixels)).into());
    }
    paint(&figure, canvas, density, plot::FAMILY, &Palette::LIGHT)
}

#[wasm_bindgen(js_name = withResolution)]
pub fn with_resolution(png: &[u8], dpi: f64) -> Vec<u8> {
    plot::with_resolution(png, dpi)
}

#[wasm_bindgen(js_name = chartAsSvg)]
pub fn chart_as_svg(chart: Ts<Chart>, print: Ts<Print>) -> JsResult<String> {
    Ok(options(chart)?.svg(&options(print)?)?)
}

/// It fails if no figure can be made at that size.
#[wasm_bindgen(js_name = checkPrint)]
pub fn check_print(print: Ts<Print>) -> JsResult<()> {
    options(print)?.pixels()?;
    Ok(())
}

#[wasm_bindgen(js_name = showsPatients)]
pub fn shows_patients(chart: Ts<Chart>) -> JsResult<bool> {
    Ok(options(chart)?.shows_patients())
}

#[wasm_bindgen(js_name = chartLook, unchecked_return_type = "Look | null")]
pub fn chart_look(chart: Ts<Chart>) -> JsResult<JsValue> {
    plain(&options(chart)?.look())
}

/// The same chart, to be drawn and saved as the reader has set it.
#[wasm_bindgen(js_name = withLook, unchecked_return_type = "Chart")]
pub fn with_look(chart: Ts<Chart>, look: Ts<Look>) -> JsResult<JsValue> {
    plain(&options(chart)?.with_look(&options(look)?))
}

fn greatest_density(figure: &Figure, most_pixels: f64) -> f64 {
    let [width, height] = [figure.width, figure.height].map(f64::from);
    (LONGEST_SIDE / width.max(height)).min((most_pixels / (width * height)).sqrt())
}

/// Only the backend's plain marks are used: plotters' captions and legends would measure text through
/// the DOM, which the page's style policy forbids.
fn paint(
    figure: &Figure,
    canvas: HtmlCanvasElement,
    density: f64,
    family: &str,
    palette: &Palette,
) -> JsResult<()> {
    let context = context(&canvas)?;
    canvas.set_width((f64::from(figure.width) * density).round() as u32);
    canvas.set_height((f64::from(figure.height) * density).round() as u32);
    context.set_line_join("round");
    let whole = (canvas.width() as i32, canvas.height() as i32);
    let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(no_canvas)?;
    backend.draw_rect((0, 0), whole, &palette.rgb(Colour::Ground), true)?;

    let fine = |length: f64| (length * FINENESS).round() as i32;
    let place = |&(x, y): &Place| (fine(x), fine(y));
    let mut units = 0.0;
    for mark in &figure.marks {
        let is_whole = matches!(mark, Mark::Rectangle { .. } | Mark::Raster(_) | Mark::Text { .. });
        let wanted = if is_whole { density } else { density / FINENESS };
        if units != wanted {
            units = wanted;
            context.set_transform(units, 0.0, 0.0, units, 0.0, 0.0).map_err(|_| no_canvas())?;
        }
        match mark {
            Mark::Rectangle { from, to, colour } => {
                backend.draw_rect(*from, *to, &palette.rgb(*colour), true)
            }
            Mark::Polygon { corners, colour, opacity } => {
                backend.fill_polygon(corners.iter().map(place), &palette.rgb(*colour).mix(*opacity))
            }
            Mark::Line { points, stroke } => {
                let dashes = stroke.dashes.iter().map(|&length| JsValue::from(fine(length.into())));
                context.set_line_dash(&dashes.collect::<Array>()).map_err(|_| no_canvas())?;
                let style = palette.rgb(stroke.colour).stroke_width(fine(stroke.width) as u32);
                backend.draw_path(points.iter().map(place), &style)
            }
            Mark::Dot { at, radius, colour } => {
                backend.draw_circle(place(at), fine(*radius) as u32, &palette.rgb(*colour), true)
            }
            Mark::Raster(raster) => {
                paint_raster(raster, &context).map_err(|_| no_canvas())?;
                Ok(())
            }
            Mark::Text { at, text, font, align, colour, is_turned } => {
                let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
                let turn = if *is_turned { FontTransform::Rotate270 } else { FontTransform::None };
                let face =
                    FontDesc::new(FontFamily::Name(family), font.size, weight).transform(turn);
                backend.draw_text(
                    text,
                    &face.color(&palette.rgb(*colour)).pos(Pos::new(*align, VPos::Center)),
                    *at,
                )
            }
        }?;
    }
    Ok(())
}

/// By way of a canvas of its own size, so that the browser stretches it.
fn paint_raster(raster: &Raster, onto: &CanvasRenderingContext2d) -> Result<(), JsValue> {
    let own: HtmlCanvasElement = onto.canvas().ok_or(JsValue::NULL)?.clone_node()?.dyn_into()?;
    own.set_width(raster.size[0] as u32);
    own.set_height(raster.size[1] as u32);
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(&raster.rgba), own.width())?;
    context(&own)?.put_image_data(&pixels, 0.0, 0.0)?;
    let [left, top, right, bottom] = raster.edges;
    let (width, height) = (right - left, bottom - top);
    onto.set_image_smoothing_enabled(raster.is_smooth);
    onto.draw_image_with_html_canvas_element_and_dw_and_dh(&own, left, top, width, height)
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
