//! Damaged and oversized files get an error, and nothing repeats who the patient is.

use bedside_recording::Error;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::readers::cases;
use crate::{files, open};

/// The patient's name in every fixture's header, and the date.
const IDENTIFIERS: [&str; 3] = ["Zzyzx", "19990403", "03/04/1999"];

#[test]
fn no_identifier_is_kept_or_quoted() {
    let mut named = 0;
    for (files, _) in cases() {
        named += usize::from(files.iter().any(|it| it.1.windows(5).any(|it| it == b"Zzyzx")));
        let mut outcomes = vec![format!("{:?}", open(&files))];
        // The name is then written over each part of the header in turn.
        for at in (0..files[0].1.len().min(1200) - 5).step_by(3) {
            let mut files = files.clone();
            files[0].1[at..at + 5].copy_from_slice(b"Zzyzx");
            outcomes.extend(open(&files).err().map(|failure| failure.to_string()));
        }
        for outcome in outcomes {
            assert!(!IDENTIFIERS.iter().any(|it| outcome.contains(it)), "{outcome}");
        }
    }
    assert!(named > 40);
}

#[test]
fn mutated_files_never_panic() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (original, _) in cases() {
        for _ in 0..150 {
            let mut files = original.clone();
            let bytes = &mut files[rng.random_range(0..original.len())].1;
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..bytes.len());
                match rng.random_range(0..5) {
                    0 => bytes[at] ^= 1 << rng.random_range(0..8),
                    1 => bytes[at] = [0, 0xff, b'9', b'-'][rng.random_range(0..4)],
                    2 => bytes.insert(at, rng.random()),
                    3 => bytes[at] = rng.random(),
                    _ => bytes.truncate(at + 1),
                }
            }
            let _ = open(&files);
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_never_read_in_part() {
    for (original, _) in cases() {
        for quarters in 1..4 {
            let mut files = original.clone();
            let bytes = &mut files.last_mut().unwrap().1;
            bytes.truncate(bytes.len() * quarters / 4);
            assert!(open(&files).is_err(), "{} cut to {quarters} quarters", files[0].0);
        }
    }
}

#[test]
fn sizes_are_refused_before_they_are_allocated() {
    let edit = |names: &[&str], from: &[u8], to: &[u8]| {
        let mut files = files(names);
        let at = files[0].1.windows(from.len()).position(|it| it == from).unwrap();
        files[0].1.splice(at..at + from.len(), to.iter().copied());
        files
    };
    let nested = [8, 0, 0x10, 0x11, 0xff, 0xff, 0xff, 0xff].repeat(100_000);
    for files in [
        edit(&["matlab.hea", "matlab.mat"], b"250 11", b"250 999999999"),
        edit(&["fortran.npy"], b"(2, 3, 4), }        ", b"(99999, 99999, 4), }"),
        edit(&["gaps.edf"], b"+4\x14\x14\0\0\0\0\0\0\0\0\0", b"+999999999\x14\x14\0"),
        edit(&["planar.dcm"], b"\x10\0US\x02\0\x05\0", b"\x10\0US\x02\0\xff\xff"),
        edit(&["colour.jpg"], b"\x08\0\x0c\0\x12", b"\x08\xff\xff\xff\xff"),
        vec![("nested.dcm".into(), nested)],
    ] {
        let error = open(&files).unwrap_err().error;
        assert!(matches!(error, Error::TooLarge { .. }), "{}: {error}", files[0].0);
    }
    let nested = format!("<AnnotatedECG>{}", "<a>".repeat(200_000));
    assert!(open(&vec![("nested.xml".into(), nested.into_bytes())]).is_err());
}

#[test]
fn a_palette_with_part_of_a_colour_is_refused() {
    let mut files = files(&["palette2.png"]);
    let bytes = &mut files[0].1;
    let at = bytes.windows(4).position(|it| it == b"PLTE").unwrap();
    bytes[at - 1] += 1;
    bytes.insert(at + 4, 0);
    let end = at + 4 + usize::from(bytes[at - 1]);
    let mut checksum = flate2::Crc::new();
    checksum.update(&bytes[at..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.sum().to_be_bytes());
    assert_eq!(open(&files).unwrap_err().error, Error::Damaged("its palette"));
}
