//! The order of patients' names: Bed 2 before Bed 10, and Álvarez among the As.

use crate::format::label::folded;
use crate::order::Order;
use crate::records::Records;

/// Each plain letter, and then those that are filed under it.
const MARKED: &str = "aàáâãäåāăąæ cçćč dďđð eèéêëēėęě gğ iìíîïīı lłľ nñńň oòóôõöøōőœ rř sśşšșß tţťț \
    uùúûüūůű yýÿ zźżž";
/// Numbers are padded to this many digits, so that they sort as text.
const NUMBER_DIGITS: usize = 20;

/// The file's rows. Those with no name come last.
pub fn in_order(file: &Records) -> Vec<usize> {
    let keys: Vec<_> = (0..file.len()).map(|row| file.id(row).map(key)).collect();
    let mut rows: Vec<_> = (0..file.len()).collect();
    rows.order_by_key(|&row| (keys[row].is_none(), keys[row].as_deref()));
    rows
}

fn key(name: &str) -> String {
    let name = if name.is_ascii() { name.to_ascii_lowercase() } else { folded(name) };
    let mut key = String::new();
    let mut rest = name.as_str();
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            key.push(plain(first));
        } else {
            key.extend(std::iter::repeat_n('0', NUMBER_DIGITS.saturating_sub(digits)));
            key.push_str(&rest[..digits]);
        }
        rest = &rest[digits.max(first.len_utf8())..];
    }
    key
}

fn plain(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let family = MARKED.split(' ').find(|family| family.contains(letter));
    family.and_then(|family| family.chars().next()).unwrap_or(letter)
}
