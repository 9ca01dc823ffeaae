//! Tokenisers against their libraries. tests/reference/networks has the scripts.

use bedside_tokens::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn fixture(name: &str) -> Value {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/networks/tokens");
    let folder = std::env::var("TOKENS_FIXTURES").unwrap_or(usual.to_owned());
    serde_json::from_slice(&std::fs::read(format!("{folder}/{name}.json")).unwrap()).unwrap()
}

fn encoder_of(case: &Value) -> TextEncoder {
    let mut saved = Saved::from_json(&case["saved"]).unwrap().unwrap();
    if let Some(card) = case.get("card") {
        saved.card = serde_json::from_value(card.clone()).unwrap();
        saved.frame.unknown_token = case["unknown"].as_str().map(str::to_owned);
    }
    TextEncoder::new(&saved.card, &saved.vocabulary, saved.frame).unwrap()
}

fn indices(encoded: &Encoded) -> Vec<u64> {
    encoded.values.iter().map(|&index| index as u64).collect()
}

/// Each token lies within its word, by the library's offsets in characters.
fn is_placed(source: &str, encoded: &Encoded, offsets: &Value) -> bool {
    let bytes: Vec<_> = source.char_indices().map(|own| own.0).chain([source.len()]).collect();
    let mut spans = vec![(usize::MAX, 0); encoded.items.len()];
    for (&owner, ends) in encoded.owners.iter().zip(offsets.as_array().unwrap()) {
        let [start, end] = [0, 1].map(|side| bytes[ends[side].as_u64().unwrap() as usize]);
        match spans.get_mut(owner as usize) {
            Some(span) => *span = (span.0.min(start), span.1.max(end)),
            None if start == end => {}
            None => return false,
        }
    }
    let is_cut = |place: usize| encoded.unread > 0 && place == 0;
    encoded.items.iter().zip(spans).enumerate().all(|(place, (item, (start, end)))| {
        item.span.end == end && (item.span.start == start || is_cut(place))
    })
}

fn compare(name: &str) {
    let all = fixture(name);
    let mut wrong = Vec::new();
    for (name, case) in all["cases"].as_object().unwrap() {
        let encoder = encoder_of(case);
        for (row, text) in all["texts"].as_array().unwrap().iter().enumerate() {
            let source = text.as_str().unwrap();
            let encoded = match encoder.encode(&Text::new(source)) {
                Err(Error::Empty) => Encoded::default(),
                encoded => encoded.unwrap(),
            };
            let offsets = &case["offsets"][row];
            if json!(indices(&encoded)) != case["indices"][row] {
                wrong.push(format!("{name}: the indices of text {row}"));
            } else if !offsets.is_null() && !is_placed(source, &encoded, offsets) {
                wrong.push(format!("{name}: the places of text {row}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn keras_tokenisers_are_matched() {
    compare("keras");
}

#[test]
fn word_piece_torchtext_and_split_are_matched() {
    compare("torch");
}

fn small(card: Value, frame: Frame) -> Result<TextEncoder> {
    let tokens = "[PAD]\r\n[UNK]\r\n[CLS]\r\n[SEP]\r\nno\r\nfever\r\n##ish\r\n.\r\n";
    let vocabulary = Saved::from_lines(tokens)?.vocabulary;
    TextEncoder::new(&serde_json::from_value(card).unwrap(), &vocabulary, frame)
}

fn bert(frame: Frame) -> TextEncoder {
    small(json!({"tokeniser": "wordPiece", "lower": true}), frame).unwrap()
}

fn cut(length: usize, side: Side) -> Frame {
    Frame { length: Some(length), truncation: Some(side), ..Frame::default() }
}

#[test]
fn what_is_cut_off_or_unknown_is_counted() {
    let text = Text::new("No rash. Feverish, no fever");
    let encoded = bert(cut(6, Side::End)).encode(&text).unwrap();
    assert_eq!(indices(&encoded), [2, 4, 1, 7, 5, 3]);
    assert_eq!(encoded.owners, [NO_ITEM, 0, 1, 2, 3, NO_ITEM]);
    assert_eq!(&text.source[encoded.read.clone()], "No rash. Feverish");
    assert_eq!((encoded.unknown(), encoded.unread), (1, 4));

    let encoded = bert(cut(4, Side::Start)).encode(&text).unwrap();
    assert_eq!(&text.source[encoded.read], "no fever");
    assert_eq!(encoded.unread, 5);
}

#[test]
fn removing_a_word_brings_in_nothing_that_was_cut_off() {
    let text = Text::new("Feverish no . fever").keeping(&[false, true, true]);
    let encoded = bert(cut(6, Side::End)).encode(&text).unwrap();
    assert_eq!(indices(&encoded), [2, 4, 7, 3]);
    assert_eq!(encoded.owners, [NO_ITEM, 1, 2, NO_ITEM]);
}

#[test]
fn what_the_card_does_not_say_is_not_assumed() {
    let text = Text::new("no fever rash");
    let fixed = |length| Frame { length: Some(length), is_fixed: true, ..Frame::default() };
    assert_eq!(bert(fixed(4)).encode(&text), Err(Error::TooLong { found: 3, expected: 2 }));
    assert_eq!(bert(fixed(9)).encode(&text), Err(Error::TooShort { found: 5, expected: 9 }));
    let refusal = |card| small(card, Frame::default()).err();
    assert_eq!(refusal(json!({"tokeniser": "wordPiece"})), Some(Error::Unsaid("input.text.lower")));
    let split = small(json!({"tokeniser": "split", "lower": true}), Frame::default()).unwrap();
    assert_eq!(split.encode(&text), Err(Error::Unknown { count: 1 }));
    assert_eq!(
        refusal(json!({"tokeniser": "kerasTokenizer"})),
        Some(Error::Unsaid("input.padToken"))
    );
    assert_eq!(bert(Frame::default()).encode(&Text::new(" \u{200b}\n")), Err(Error::Empty));
}

#[test]
fn other_tokenisers_are_refused_by_name() {
    let bert = &fixture("torch")["cases"]["uncased"]["saved"];
    for (path, value, name) in [
        ("/model", json!({"type": "BPE", "merges": []}), "BPE"),
        ("/model", json!({"vocab": []}), "Unigram"),
        ("/model/type", json!("WordLevel"), "WordLevel"),
        ("/model/continuing_subword_prefix", json!("@@"), "continuing_subword_prefix"),
        ("/normalizer/type", json!("NFKC"), "NFKC"),
        ("/pre_tokenizer/type", json!("Metaspace"), "Metaspace"),
        ("/post_processor/type", json!("RobertaProcessing"), "RobertaProcessing"),
        ("/added_tokens/0/single_word", json!(true), "single_word"),
        ("", json!({"tokenizer_class": "BertJapaneseTokenizer"}), "BertJapaneseTokenizer"),
        ("", json!({"class_name": "Tokenizer", "config": {"char_level": true}}), "char_level"),
    ] {
        let mut changed = bert.clone();
        *changed.pointer_mut(path).unwrap() = value;
        let error = Saved::from_json(&changed).unwrap().unwrap_err();
        assert!(matches!(&error, Error::Unsupported(own) if own.contains(name)), "{error}");
    }
    let huge = Saved::from_json(&json!({"a": 0, "b": 4_000_000_000u64}));
    assert!(matches!(huge, Some(Err(Error::TooLarge { .. }))));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn words_are_in_order_within_what_is_read(
        letters in prop::collection::vec(any::<char>(), 0..40),
        tokeniser in prop::sample::select(vec!["wordPiece", "basicEnglish", "split"]),
        side in prop::sample::select(vec![Side::Start, Side::End]),
    ) {
        let frame = Frame { unknown_token: Some("[UNK]".to_owned()), ..cut(6, side) };
        let encoder = small(json!({"tokeniser": tokeniser, "lower": true}), frame).unwrap();
        let text = Text::new(String::from_iter(letters) + " no");
        let Encoded { items, read, .. } = encoder.encode(&text).unwrap();
        for item in &items {
            prop_assert!(text.source.get(item.span.clone()).is_some_and(|word| !word.is_empty()));
            prop_assert!(read.start <= item.span.start && item.span.end <= read.end);
        }
        prop_assert!(items.is_sorted_by_key(|item| item.span.start));
    }
}
