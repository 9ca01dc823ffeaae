//! A figure as SVG, with a size on paper and text that stays text. plotters' own writer has only whole
//! pixels, and neither units nor dashes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::figure::{Place, Stroke, printable};
use super::{Chart, Colour, Mark, Palette, Print, png, typeface};
use crate::Result;
use crate::format::markup::escaped;

/// How far below the middle of a line of text its baseline is, as a share of its size.
const BASELINE: f64 = 0.35;

impl Chart {
    pub fn svg(&self, print: &Print) -> Result<String> {
        let figure = self.printed(print)?;
        let (across, down) = (figure.width, figure.height);
        let height = print.width * f64::from(down) / f64::from(across);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}mm\" height=\"{}mm\" \
             viewBox=\"0 0 {across} {down}\" role=\"img\" font-family=\"{}\" \
             stroke-linejoin=\"round\">\n",
            short(print.width),
            short(height),
            typeface::FAMILY,
        );
        let description = format!("{} {}", self.summary, print.caption_of(self));
        for (tag, text) in [("title", print.title_of(self)), ("desc", description)] {
            if !text.is_empty() {
                svg += &format!("<{tag}>{}</{tag}>\n", escaped(printable(&text).trim()));
            }
        }
        svg += &format!("<rect width=\"{across}\" height=\"{down}\" fill=\"#ffffff\"/>\n");
        for mark in &figure.marks {
            svg += &element(mark);
            svg.push('\n');
        }
        Ok(svg + "</svg>\n")
    }
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Rectangle { from, to, colour } => format!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>"#,
            from.0.min(to.0),
            from.1.min(to.1),
            from.0.abs_diff(to.0),
            from.1.abs_diff(to.1),
            hex(*colour),
        ),
        Mark::Polygon { corners, colour, opacity } => format!(
            r#"<polygon points="{}" fill="{}"{}/>"#,
            path(corners),
            hex(*colour),
            attribute("fill-opacity", (*opacity < 1.0).then(|| opacity.to_string())),
        ),
        Mark::Line { points, stroke: Stroke { width, colour, dashes } } => {
            let lengths: Vec<_> = dashes.iter().map(u8::to_string).collect();
            format!(
                r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}"{}/>"#,
                path(points),
                hex(*colour),
                attribute("stroke-dasharray", (!dashes.is_empty()).then(|| lengths.join(" "))),
            )
        }
        Mark::Dot { at, radius, colour } => format!(
            r#"<circle cx="{}" cy="{}" r="{}" fill="{}"/>"#,
            short(at.0),
            short(at.1),
            short(*radius),
            hex(*colour),
        ),
        Mark::Raster(raster) => {
            let [left, top, right, bottom] = raster.edges;
            format!(
                r#"<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none"{} href="data:image/png;base64,{}"/>"#,
                short(left),
                short(top),
                short(right - left),
                short(bottom - top),
                attribute("image-rendering", (!raster.is_smooth).then(|| "pixelated".to_owned())),
                STANDARD.encode(png::encoded(raster)),
            )
        }
        Mark::Text { at: (x, y), text, font, align, colour, is_turned } => {
            let anchor = match align {
                HPos::Left => None,
                HPos::Center => Some("middle"),
                HPos::Right => Some("end"),
            };
            // Drawing programs ignore `dominant-baseline`.
            format!(
                r#"<text x="{x}" y="{}" font-size="{}" fill="{}"{}{}{}>{}</text>"#,
                short(f64::from(*y) + BASELINE * font.size),
                font.size,
                hex(*colour),
                attribute("font-weight", font.bold.then(|| "bold".to_owned())),
                attribute("text-anchor", anchor.map(str::to_owned)),
                attribute("transform", is_turned.then(|| format!("rotate(-90 {x} {y})"))),
                escaped(text),
            )
        }
    }
}

fn attribute(name: &str, value: Option<String>) -> String {
    value.map(|value| format!(" {name}=\"{value}\"")).unwrap_or_default()
}

fn path(points: &[Place]) -> String {
    let pairs: Vec<_> = points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect();
    pairs.join(" ")
}

fn hex(colour: Colour) -> String {
    let RGBColor(red, green, blue) = Palette::LIGHT.rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
