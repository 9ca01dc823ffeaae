//! A plot as marks in CSS pixels, with no knowledge of where it will be drawn.

use plotters::style::text_anchor::HPos;
use serde::Serialize;
use tsify::Tsify;

use super::Colour;
use crate::limits;
use crate::words::Text;

/// In bytes, of a phrase in brackets.
const LONGEST_KEPT_WHOLE: usize = 32;

/// A place between pixels, so that a curve is smooth at any size.
pub type Place = (f64, f64);

pub struct Figure {
    pub width: i32,
    pub height: i32,
    pub marks: Vec<Mark>,
    pub regions: Vec<Region>,
}

pub enum Mark {
    /// From one corner to the opposite one. Rules are thin rectangles, which stay sharp.
    Rectangle {
        from: (i32, i32),
        to: (i32, i32),
        colour: Colour,
    },
    Polygon {
        corners: Vec<Place>,
        colour: Colour,
        opacity: f64,
    },
    Line {
        points: Vec<Place>,
        stroke: Stroke,
    },
    Dot {
        at: Place,
        radius: f64,
        colour: Colour,
    },
    Raster(Raster),
    /// Its middle line runs through `at`.
    Text {
        at: (i32, i32),
        text: String,
        font: Font,
        align: HPos,
        colour: Colour,
        /// It reads from the bottom up.
        is_turned: bool,
    },
}

/// Pixels, stretched between edges.
pub struct Raster {
    /// Left, top, right and bottom.
    pub edges: [f64; 4],
    /// Across and down.
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
    /// Otherwise each pixel is a sharp block.
    pub is_smooth: bool,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub width: f64,
    pub colour: Colour,
    /// Lengths of ink and of gap, by turns. A solid line has none.
    pub dashes: &'static [u8],
}

/// A part of the figure, and what to say when it is pointed at.
#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Region {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    pub tooltip: Text,
    /// The cohort's row that a click opens.
    pub patient: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
}

impl Font {
    /// From one line to the next.
    pub fn leading(self) -> i32 {
        self.size as i32 + 3
    }
}

/// The width of a text in a font.
pub type Measure<'a> = &'a dyn Fn(&str, Font) -> f64;

/// `text` on one line, without the characters that XML forbids or that would reorder what follows.
pub fn printable(text: &str) -> String {
    let is_unfit =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}');
    let mut letters = text.chars().map(|c| if is_unfit(c) { ' ' } else { c });
    let mut line: String = letters.by_ref().take(limits::PLOT_LETTERS).collect();
    line.extend(letters.next().map(|_| '…'));
    line
}

/// `text` on as many lines as it needs. It breaks between words, and inside one that is wider than `room`.
pub fn wrapped(text: &str, font: Font, room: i32, measure: Measure) -> Vec<String> {
    let fits = |text: &str| measure(text, font) <= f64::from(room);
    let text = printable(text);
    if fits(&text) {
        return vec![text];
    }
    let mut lines = Vec::new();
    let mut line = String::new();
    for mut word in phrases(&text, &fits) {
        let longer = format!("{line} {word}");
        if !line.is_empty() && fits(&longer) {
            line = longer;
            continue;
        }
        lines.extend((!line.is_empty()).then_some(line));
        while let Some(end) = overflow(word, &fits) {
            lines.push(word[..end].to_owned());
            word = &word[end..];
        }
        line = word.to_owned();
    }
    lines.push(line);
    lines
}

/// The words, with a short phrase in brackets as one, so that an interval stays whole.
fn phrases<'a>(text: &'a str, fits: &dyn Fn(&str) -> bool) -> Vec<&'a str> {
    let mut phrases = Vec::new();
    let mut rest = text.trim_matches(' ');
    while !rest.is_empty() {
        let word_end = |from: usize| rest[from..].find(' ').map_or(rest.len(), |end| from + end);
        let closing = rest.starts_with('(').then(|| rest.find(')')).flatten();
        let whole = closing.filter(|&end| end < LONGEST_KEPT_WHOLE).map(word_end);
        let end = whole.filter(|&end| fits(&rest[..end])).unwrap_or_else(|| word_end(0));
        phrases.push(&rest[..end]);
        rest = rest[end..].trim_start_matches(' ');
    }
    phrases
}

/// Where to break a word that does not fit: after a joint, as in `serum_creatinine`, if it has one.
fn overflow(word: &str, fits: &dyn Fn(&str) -> bool) -> Option<usize> {
    if word.len() < 200 && fits(word) {
        return None;
    }
    let ends = word.char_indices().map(|(start, letter)| start + letter.len_utf8());
    let mut fitting = 0;
    for end in ends {
        if fitting > 0 && !fits(&word[..end]) {
            let joint = word[..fitting].rfind(['_', '-', '/', '.']).map(|joint| joint + 1);
            return Some(joint.filter(|&joint| 2 * joint > fitting).unwrap_or(fitting));
        }
        fitting = end;
    }
    None
}
