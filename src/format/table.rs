//! Writing CSV.

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub fn lines(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| {
        writer.write_record(row).expect("the rows are of one width, and go to memory")
    });
    String::from_utf8(writer.into_inner().expect("memory can be flushed"))
        .expect("every cell is text")
}
