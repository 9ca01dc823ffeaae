#![no_main]

use bedside_tokens::{
    Ambiguous, DnaCard, DnaEncoder, DnaEncoding, Frame, Saved, Side, Text, TextCard, TextEncoder,
    Tokeniser, dna,
};

// A vocabulary or a tokeniser, a zero byte, and then a text that is also read as FASTA.
libfuzzer_sys::fuzz_target!(|input: &str| {
    let (saved, text) = input.split_once('\0').unwrap_or((input, input));
    let json = serde_json::from_str(saved).ok();
    let saved =
        json.as_ref().and_then(Saved::from_json).unwrap_or_else(|| Saved::from_lines(saved));
    if let Ok(Saved { vocabulary, card, frame }) = saved {
        let tokeniser = card.tokeniser.or(Some(Tokeniser::WordPiece));
        let card = TextCard { tokeniser, lower: card.lower.or(Some(true)), ..card };
        let encoder = TextEncoder::new(&card, &vocabulary, frame);
        if let Ok(encoded) = encoder.and_then(|own| own.encode(&Text::new(text))) {
            assert!(encoded.items.iter().all(|item| text.get(item.span.clone()).is_some()));
        }
    }

    let card = DnaCard {
        encoding: Some(DnaEncoding::OneHot),
        alphabet: Some("ACGT".to_owned()),
        ambiguous: Some(Ambiguous::Shared),
        ..DnaCard::default()
    };
    let side = Some(Side::Both);
    let frame = Frame { length: Some(8), padding: side, truncation: side, ..Frame::default() };
    let encoder = DnaEncoder::new(&card, &[], frame).unwrap();
    for own in dna::read(text, Some(8)).into_iter().flatten().flat_map(|record| record.dna) {
        assert_eq!(encoder.encode(&own).unwrap().values.len(), 32);
    }
});
