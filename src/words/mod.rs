//! Everything that people read. A [`Text`] holds a message's id and its arguments, and is put into
//! the reader's language from `locales/` only when it is displayed or serialised.

mod catalogue;
mod list;
mod locale;
mod number;
mod text;

pub use catalogue::ENGLISH;
pub use locale::{Conventions, language, set_locale, translation_notice};
pub use number::Number;
pub use text::{Argument, MOST_LISTED, Text, abridged, unworded};

/// A type for each English message, with a field for each of its variables.
#[allow(non_camel_case_types)]
pub(crate) mod messages {
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message of `locales/en/core`: `say!(rows_left_out, count = 3, reason)`. An unknown id, or a
/// missing or unknown argument, does not compile.
macro_rules! say {
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = $crate::words::messages::$id { $($name: ()),* };
        $crate::words::Text::message(
            stringify!($id),
            [$((stringify!($name), $crate::words::say!(@value $name $($value)?))),*].into(),
        )
    }};
    (@value $name:ident) => { $crate::words::Argument::from($name) };
    (@value $name:ident $value:expr) => { $crate::words::Argument::from($value) };
}
pub(crate) use say;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_chooses_its_plural_and_is_grouped() {
        let said = [1, 2, 1200].map(|count: usize| say!(patients, count).to_string());
        assert_eq!(said, ["1 patient", "2 patients", "1,200 patients"]);
    }

    #[test]
    fn a_literal_number_keeps_its_fraction() {
        let meaning = say!(figure_meaning, figure = "auroc");
        assert_eq!(meaning.to_string(), "0.5 is chance, 1 is perfect");
    }

    #[test]
    fn a_users_text_is_never_read_as_a_pattern() {
        assert_eq!(Text::quoted("{ $text }\n").to_string(), "\"{ $text } \"");
    }

    #[test]
    fn a_stored_text_is_worded_when_it_is_read() {
        #[derive(serde::Serialize, serde::Deserialize)]
        struct Stored(#[serde(with = "unworded")] Vec<Text>);
        let texts = vec![say!(patients, count = 3_usize)];
        let bytes = postcard::to_allocvec(&Stored(texts.clone())).unwrap();
        assert_eq!(postcard::from_bytes::<Stored>(&bytes).unwrap().0, texts);
    }
}
