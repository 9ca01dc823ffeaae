//! Small pictures, traces or passages side by side, as examples of something.

use serde::{Deserialize, Serialize};

use super::{Chart, Drawing, Table};
use crate::words::{Text, say};

/// Examples of one kind.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Shelf {
    pub heading: Text,
    pub tiles: Vec<Tile>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tile {
    /// A few words, under it.
    pub label: Text,
    pub miniature: Miniature,
    /// The cohort's row that it shows. Only the holder of the files sees a gallery that has one.
    pub patient: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Miniature {
    Picture {
        /// Across and down.
        size: [usize; 2],
        /// Row by row, one or three for each pixel.
        levels: Vec<u8>,
    },
    Traces {
        /// Those of one name have one scale throughout a gallery.
        lanes: Vec<(Text, Vec<f32>)>,
        /// A stretch to shade, as shares of the length.
        marked: Option<[f64; 2]>,
    },
    /// In paragraphs.
    Words(Vec<Text>),
}

impl Shelf {
    pub fn is_of_patients(&self) -> bool {
        self.tiles.iter().any(|tile| tile.patient.is_some())
    }
}

impl Chart {
    pub fn gallery(title: Text, shelves: Vec<Shelf>) -> Self {
        let (mut rows, mut patients, mut told) = (Vec::new(), Vec::new(), Vec::new());
        for Shelf { heading, tiles } in &shelves {
            for tile in tiles {
                let words = match &tile.miniature {
                    Miniature::Words(words) => Text::semicolons(words.iter().cloned()),
                    _ => Text::default(),
                };
                rows.push(vec![tile.label.clone(), Text::semicolons([heading.clone(), words])]);
                patients.push(tile.patient);
            }
            let labels = Text::commas(tiles.iter().map(|tile| tile.label.clone()));
            told.push(say!(plot_branch, label = heading, figure = labels));
        }
        let patients = patients.into_iter().collect::<Option<_>>().unwrap_or_default();
        let columns = [say!(gallery_example), say!(gallery_shows)];
        Self {
            title,
            summary: Text::semicolons(told),
            caption: Text::default(),
            table: Table { patients, ..Table::new(columns, rows) },
            drawing: Drawing::Gallery(shelves),
        }
    }
}
