//! A signal in a table, with semicolons between its cells.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let cells: Vec<Vec<_>> = text.lines().map(|line| line.split(';').collect()).collect();
    let columns = cells.iter().map(Vec::len).max().unwrap_or_default();
    let cell = |row: usize, column: usize| cells[row].get(column).copied().unwrap_or_default();
    if let Ok(signal) = bedside_recording::Signal::from_cells(cells.len(), columns, &cell) {
        bedside_fuzz_networks::signal(&signal);
    }
});
