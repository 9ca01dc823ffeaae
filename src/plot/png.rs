//! A PNG's resolution, which a canvas does not record.

use super::print::MILLIMETRES_PER_INCH;

const SIGNATURE: usize = 8;
/// A chunk's length, kind and checksum.
const FRAME: usize = 12;

/// The same image with one `pHYs` chunk, straight after its header.
pub fn with_resolution(png: &[u8], dpi: f64) -> Vec<u8> {
    let (signature, mut rest) = png.split_at(SIGNATURE.min(png.len()));
    let mut marked = signature.to_vec();
    while let Some(&length) = rest.first_chunk() {
        let size = (u32::from_be_bytes(length) as usize).saturating_add(FRAME);
        let Some((chunk, next)) = rest.split_at_checked(size) else { break };
        match &chunk[4..8] {
            b"pHYs" => {}
            b"IHDR" => marked.extend([chunk, &resolution(dpi)].concat()),
            _ => marked.extend(chunk),
        }
        rest = next;
    }
    marked
}

fn resolution(dpi: f64) -> Vec<u8> {
    const IN_METRES: u8 = 1;
    let per_metre = ((dpi * 1000.0 / MILLIMETRES_PER_INCH).round() as u32).to_be_bytes();
    let body = [&b"pHYs"[..], &per_metre, &per_metre, &[IN_METRES]].concat();
    let mut checksum = flate2::Crc::new();
    checksum.update(&body);
    [&9u32.to_be_bytes()[..], &body, &checksum.sum().to_be_bytes()].concat()
}
