//! A PNG's resolution, which a canvas does not record, and a raster as a PNG.

use std::io::Write;

use super::Raster;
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
    chunk(b"pHYs", &[&per_metre[..], &per_metre, &[IN_METRES]].concat())
}

pub fn encoded(raster: &Raster) -> Vec<u8> {
    const EIGHT_BIT_RGBA: [u8; 5] = [8, 6, 0, 0, 0];
    /// The filter that stores each byte less the one a pixel before it.
    const SUB: u8 = 1;
    let mut rows = Vec::with_capacity(raster.rgba.len() + raster.size[1]);
    for row in raster.rgba.chunks_exact(4 * raster.size[0].max(1)) {
        rows.push(SUB);
        rows.extend(&row[..4]);
        rows.extend(row[4..].iter().zip(row).map(|(own, before)| own.wrapping_sub(*before)));
    }
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(3));
    let packed = packer.write_all(&rows).and_then(|()| packer.finish()).unwrap_or_default();
    let [across, down] = raster.size.map(|pixels| (pixels as u32).to_be_bytes());
    let header = chunk(b"IHDR", &[&across[..], &down, &EIGHT_BIT_RGBA].concat());
    [&b"\x89PNG\r\n\x1a\n"[..], &header, &chunk(b"IDAT", &packed), &chunk(b"IEND", &[])].concat()
}

fn chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let mut checksum = flate2::Crc::new();
    checksum.update(kind);
    checksum.update(body);
    [&(body.len() as u32).to_be_bytes()[..], kind, body, &checksum.sum().to_be_bytes()].concat()
}
