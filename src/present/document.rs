//! A report as one HTML file, with no script and a policy against every request.

use std::fmt::Display;

use chrono::NaiveDate;
use serde::Deserialize;
use tsify::Tsify;

use super::{Block, FileRole, NamedFile, PassageRun, ShadedPassage, Workings};
use crate::Result;
use crate::format::markup::{data_address, escaped};
use crate::methods::ReportPart;
use crate::plot::{Chart, Drawing, Look, Print, Table};
use crate::words::{self, Text, say};
use crate::workspace::ModelOverview;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// In millimetres: the text's width, and that of a square plot.
const WIDE: f64 = 190.0;
const SQUARE: f64 = 130.0;
/// In points. It is the page's 13 pixels.
const FONT_SIZE: f64 = 9.75;
/// On a phone, a table with more columns has each row's cells one under another.
const MOST_NARROW_COLUMNS: usize = 3;

/// What stands at the top of a report.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct Masthead {
    /// Default: how many patients were audited, or the patient's name.
    pub title: Option<String>,
    /// An ISO date. With none, the same files give the same bytes on any day.
    pub date: Option<String>,
}

/// What a report has besides its parts.
pub struct Document {
    pub masthead: Masthead,
    pub default_title: Text,
    pub model: ModelOverview,
    pub files: Vec<NamedFile>,
}

impl Document {
    pub fn html(&self, parts: &[ReportPart]) -> Result<String> {
        let Masthead { title, date } = &self.masthead;
        let day = date.as_ref().and_then(|date| date.parse::<NaiveDate>().ok());
        let subtitle = [self.model.title.clone(), day.map(|day| Text::from(day).to_string())];
        let mut html = format!(
            "<!doctype html><html lang=\"{}\"><head><meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             {}<style>{}</style></head><body><main>",
            words::language(),
            tagged("title", &say!(report_title)),
            concat!(include_str!("document.css"), include_str!("passage.css")),
        );
        html += &tagged("h1", &title.clone().unwrap_or_else(|| self.default_title.to_string()));
        html += &paragraph("guide", &Vec::from_iter(subtitle.into_iter().flatten()).join(" · "));
        html += &paragraph("notice", &say!(report_caution).then(words::translation_notice()));
        for ReportPart { heading, answer, .. } in
            parts.iter().filter(|part| !part.answer.blocks.is_empty())
        {
            html += "\n<section>";
            html.extend(heading.as_ref().map(|heading| tagged("h2", heading)));
            for own in &answer.blocks {
                html += &block(own)?;
            }
            html += "</section>";
        }
        html += &self.facts();
        html += &self.sources(parts);
        html += &methods(parts);
        Ok(html + "</main></body></html>\n")
    }

    fn facts(&self) -> String {
        let ModelOverview { facts, label, source, recalibration, .. } = &self.model;
        let stated = [
            (say!(report_purpose), &facts.purpose),
            (say!(report_population), &facts.population),
            (say!(report_validation), &facts.validation),
            (say!(report_owner), &facts.owner),
            (say!(report_version), &facts.version),
        ];
        let or = |lines: Vec<String>, otherwise: Text| {
            if lines.is_empty() { vec![otherwise.to_string()] } else { lines }
        };
        let mut terms = String::new();
        for (name, fact) in stated {
            terms += &term(&name, &or(fact.iter().cloned().collect(), say!(report_not_stated)));
        }
        terms += &term(
            &say!(report_recalibration),
            &Vec::from_iter(recalibration.iter().map(Text::to_string)),
        );
        terms +=
            &term(&say!(report_warnings), &or(facts.warnings.clone(), say!(report_no_warnings)));
        terms += &term(&say!(report_this_page), &Vec::from_iter(label.iter().map(Text::to_string)));
        terms += &term(&say!(report_made_with), &[source.made_with().to_string()]);
        format!("\n{}<dl>{terms}</dl>", tagged("h2", &say!(report_about_model)))
    }

    fn sources(&self, parts: &[ReportPart]) -> String {
        let mut terms = String::new();
        for role in FileRole::ALL {
            let line = |NamedFile { name, digest, .. }: &NamedFile| {
                if name.is_empty() {
                    digest.clone()
                } else {
                    say!(rests_on_file, name, digest).to_string()
                }
            };
            let own = self.files.iter().filter(|file| file.role == role);
            terms += &term(&role.label(), &Vec::from_iter(own.map(line)));
        }
        let outcome =
            parts.iter().map(|part| &part.answer.outcome).find(|outcome| !outcome.is_empty());
        terms += &term(&say!(report_outcome), &Vec::from_iter(outcome.map(Text::to_string)));
        let note = paragraph("hint", &say!(report_digests));
        format!("\n{}<dl>{terms}</dl>{note}", tagged("h2", &say!(report_files)))
    }
}

fn methods(parts: &[ReportPart]) -> String {
    let all = Workings::merged(&Vec::from_iter(parts.iter().map(|part| &part.answer.workings)));
    if all.table.rows.is_empty() {
        return String::new();
    }
    let title = say!(report_methods);
    let made_with = paragraph("hint", &Text::sentences(all.made_with));
    format!("\n{}{}{made_with}", tagged("h2", &title), table(&title, &all.table))
}

fn block(block: &Block) -> Result<String> {
    Ok(match block {
        Block::Heading(text) => tagged("h3", text),
        Block::Text(text) => paragraph("text", text),
        Block::Guide(text) => paragraph("guide", text),
        Block::Hint(text) => paragraph("hint", text),
        Block::Warning(text) => paragraph("notice", text),
        Block::List(lead, items) => paragraph("lead", lead) + &list(items),
        Block::Chart(_, chart) => figure(chart)?,
        Block::Table(caption, own) => table(caption, own),
        Block::Passage(own) => passage(own),
        Block::Verdict { passed, title, detail } => format!(
            r#"<div class="verdict"><span aria-hidden="true">{}</span><p><strong>{}.</strong> <span class="guide">{}</span></p></div>"#,
            if *passed { '✓' } else { '!' },
            worded(title),
            worded(detail),
        ),
        Block::Plan { steps, figure, .. } => {
            let steps = if steps.is_empty() {
                tagged("span", &say!(report_no_change))
            } else {
                list(steps)
            };
            format!(r#"<div class="plan">{}{steps}</div>"#, tagged("strong", figure))
        }
        Block::Question(..) | Block::OfPatients { .. } => String::new(),
    })
}

fn figure(chart: &Chart) -> Result<String> {
    let is_square = match &chart.drawing {
        Drawing::Graph(graph) => graph.is_square,
        drawing => matches!(drawing, Drawing::Picture(_)),
    };
    let width = if is_square { SQUARE } else { WIDE };
    let image = |chart: &Chart| -> Result<String> {
        let svg = chart.svg(&Print { width, font_size: FONT_SIZE, title: None, caption: false })?;
        Ok(format!("<img src=\"{}\" alt=\"{}\">", data_address(&svg), worded(&chart.summary)))
    };
    let mut images = image(chart)?;
    // A report has no switch, so a picture comes untouched and then with its map.
    if let Some(look) = chart.look().filter(|look| look.has_overlay && !look.overlay) {
        images += &image(&chart.clone().with_look(&Look { overlay: true, ..look }))?;
    }
    Ok(format!("\n<figure>{images}{}</figure>", tagged("figcaption", &chart.caption)))
}

fn passage(ShadedPassage { title, runs, key }: &ShadedPassage) -> String {
    let run = |PassageRun { text, look, shade, figure, is_labelled }: &PassageRun| {
        if look.is_empty() {
            return worded(text);
        }
        let label = if *is_labelled { tagged("sup", figure) } else { String::new() };
        let (text, figure) = (worded(text), worded(figure));
        format!(
            r#"<span class="{look}" style="--shade:{shade}" title="{figure}">{text}{label}</span>"#
        )
    };
    format!(
        r#"<figure class="passage" aria-label="{}"><p class="words" dir="auto" translate="no">{}</p><figcaption>{}</figcaption></figure>"#,
        worded(title),
        String::from_iter(runs.iter().map(run)),
        String::from_iter(key.iter().map(run)),
    )
}

fn table(caption: &Text, table: &Table) -> String {
    let class = if table.columns.len() > MOST_NARROW_COLUMNS { "table wide" } else { "table" };
    let mut html =
        format!("\n<div class=\"{class}\"><table aria-label=\"{}\"><thead><tr>", worded(caption));
    let heading = |scope: &str, inner: String| format!(r#"<th scope="{scope}">{inner}</th>"#);
    let cell = |(column, cell): (&Text, &Text)| {
        format!(r#"<td data-column="{}">{}</td>"#, worded(column), worded(cell))
    };
    html.extend(table.columns.iter().map(|column| heading("col", worded(column))));
    html += "</tr></thead><tbody>";
    for (place, row) in table.rows.iter().enumerate() {
        let Some(label) = row.first() else { continue };
        let conditions = table.conditions.get(place).filter(|own| !own.is_empty());
        html += "<tr>";
        html += &heading("row", conditions.map_or_else(|| worded(label), |own| list(own)));
        html.extend(table.columns.iter().zip(row).skip(1).map(cell));
        html += "</tr>";
    }
    html + "</tbody></table></div>"
}

fn list(items: &[Text]) -> String {
    items.iter().fold("<ul>".to_owned(), |html, item| html + &tagged("li", item)) + "</ul>"
}

/// Nothing, if it has no lines.
fn term(name: &Text, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    lines.iter().fold(tagged("dt", name), |html, line| html + &tagged("dd", line))
}

fn paragraph(class: &str, text: &dyn Display) -> String {
    format!(r#"<p class="{class}">{}</p>"#, worded(text))
}

fn tagged(tag: &str, text: &dyn Display) -> String {
    format!("<{tag}>{}</{tag}>", worded(text))
}

fn worded(text: &dyn Display) -> String {
    escaped(&text.to_string())
}
