use std::collections::BTreeSet;

use bedside_tokens::dna::{by_base, read};
use bedside_tokens::*;
use serde_json::{Value, json};

fn dna(bases: &str) -> Dna {
    Dna::parse(bases).unwrap()
}

fn encoder(card: Value, tokens: &str, frame: Frame) -> Result<DnaEncoder> {
    let tokens: Vec<_> = tokens.split_whitespace().map(str::to_owned).collect();
    DnaEncoder::new(&serde_json::from_value(card).unwrap(), &tokens, frame)
}

fn values(card: Value, tokens: &str, bases: &str) -> Result<Vec<f32>> {
    Ok(encoder(card, tokens, Frame::default())?.encode(&dna(bases))?.values)
}

fn sequences(text: &str, length: Option<usize>) -> Result<Vec<String>> {
    read(text, length)?.into_iter().map(|own| Ok(own.dna?.as_str().to_owned())).collect()
}

#[test]
fn fasta_is_read_as_people_save_it() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = "\u{feff};old\n>one first\nacgt \nNRy\n\n> two\nACGU".replace('\n', ending);
        assert_eq!(sequences(&text, None).unwrap(), ["ACGTNRY", "ACGU"]);
        let names = read(&text, None).unwrap().into_iter().map(|own| own.name.unwrap());
        assert_eq!(Vec::from_iter(names), ["one", "two"]);
    }
    assert_eq!(sequences("  1 acgt ac\n  7 gg\n", None).unwrap(), ["ACGTACGG"]);
}

#[test]
fn a_bad_record_names_its_place_and_leaves_the_others() {
    let records = read(">a\nAC-T\n>b\n>c\nACGT\n>d\nMEL", None).unwrap();
    let expected = [
        Err(Error::NotABase { line: 2, column: 3 }),
        Err(Error::Empty),
        Ok(dna("ACGT")),
        Err(Error::NotABase { line: 7, column: 2 }),
    ];
    assert_eq!(Vec::from_iter(records.into_iter().map(|own| own.dna)), expected);
    assert_eq!(sequences("@r\nACGT\n+\nIIII", None), Err(Error::Unsupported("FASTQ".into())));
    assert!(matches!(Dna::parse(&"A".repeat(MOST_BYTES + 1)), Err(Error::TooLarge { .. })));
}

#[test]
fn bare_lines_are_told_apart_by_the_models_length() {
    assert_eq!(sequences("ACG\nTTA\n", Some(6)).unwrap(), ["ACGTTA"]);
    assert_eq!(sequences("ACG\nTTA\n", Some(3)).unwrap(), ["ACG", "TTA"]);
    assert_eq!(sequences("ACG\nTTA\n", None), Err(Error::UnclearLines { lines: 2 }));
}

#[test]
fn one_hot_follows_the_alphabet_and_the_layout() {
    let card = json!({"encoding": "oneHot", "alphabet": "AUCG"});
    assert_eq!(values(card.clone(), "", "TG").unwrap(), [0., 1., 0., 0., 0., 0., 0., 1.]);
    let frame = Frame {
        length: Some(3),
        padding: Some(Side::Start),
        truncation: Some(Side::Both),
        is_channels_first: true,
        ..Frame::default()
    };
    let encoder = encoder(card, "", frame).unwrap();
    let padded = encoder.encode(&dna("GA")).unwrap();
    assert_eq!(padded.values, [0., 0., 1., 0., 0., 0., 0., 0., 0., 0., 1., 0.]);
    assert_eq!(padded.owners, [NO_ITEM, 0, 1].repeat(4));
    let cut = encoder.encode(&dna("GAAACC").keeping(&[true, false, true])).unwrap();
    assert_eq!((cut.read, cut.unread, &cut.values[..3]), (1..4, 3, &[1., 0., 1.][..]));
}

#[test]
fn an_ambiguous_base_needs_the_cards_rule() {
    let of = |alphabet: &str, rule: Option<&str>| {
        values(json!({"encoding": "oneHot", "alphabet": alphabet, "ambiguous": rule}), "", "R")
    };
    assert_eq!(of("ACGT", None), Err(Error::Unknown { count: 1 }));
    assert_eq!(of("ACGT", Some("zeros")).unwrap(), [0.0; 4]);
    assert_eq!(of("ACGT", Some("uniform")).unwrap(), [0.25; 4]);
    assert_eq!(of("ACGT", Some("shared")).unwrap(), [0.5, 0., 0.5, 0.]);
    assert_eq!(of("NACGT", None).unwrap(), [1., 0., 0., 0., 0.]);
    assert_eq!(of("ACGTU", None), Err(Error::Unsuited("input.dna.alphabet")));
}

#[test]
fn indices_come_from_the_alphabet_or_the_vocabulary() {
    let bases = json!({"encoding": "indices", "alphabet": "ACGTN", "firstIndex": 1});
    assert_eq!(values(bases, "", "TAY").unwrap(), [4., 1., 5.]);
    let pairs = json!({"encoding": "indices", "alphabet": "ACGT", "k": 2, "stride": 2});
    assert_eq!(values(pairs.clone(), "", "CATTG").unwrap(), [4., 15.]);
    assert_eq!(values(pairs, "", "CN"), Err(Error::Unknown { count: 1 }));

    let card = json!({"encoding": "indices", "k": 2, "stride": 1, "before": ["[CLS]"]});
    let frame = Frame { unknown_token: Some("[UNK]".into()), ..Frame::default() };
    let encoded = encoder(card, "[UNK] [CLS] ac cu", frame).unwrap().encode(&dna("ACTN")).unwrap();
    assert_eq!((encoded.unknown(), &encoded.values[..]), (1, &[1., 2., 3., 0.][..]));
    assert_eq!(by_base(&encoded.items, &[2., 4., 8.], encoded.read), [1., 3., 6., 4.]);
    let twice = values(json!({"encoding": "indices"}), "A C G T a", "A");
    assert_eq!(twice, Err(Error::Unsuited("input.vocabulary")));
}

#[test]
fn shuffles_are_those_that_tangermeme_reaches() {
    let expected = include_str!("../../../tests/fixtures/networks/dna/expected.json");
    let expected = &serde_json::from_str::<Value>(expected).unwrap()["shuffles"];
    let own = dna(expected["of"].as_str().unwrap());
    let mut random = bedside_stats::seeded(0);
    let shuffle = |_| own.shuffled(0..own.bases().len(), &mut random).as_str().to_owned();
    let reached: BTreeSet<_> = (0..3000).map(shuffle).collect();
    assert!(reached.len() > 10);
    assert_eq!(json!(reached), expected["all"]);
}

#[test]
fn a_shuffle_keeps_its_pairs_and_what_is_not_read() {
    let own = dna("TTTTGACNNGTRCAGCATGCANGTCAGGGG");
    let pairs = |dna: &Dna| {
        let mut pairs: Vec<_> = dna.bases().windows(2).map(<[u8]>::to_vec).collect();
        pairs.sort();
        pairs
    };
    for seed in 0..50 {
        let shuffled = own.shuffled(4..26, &mut bedside_stats::seeded(seed));
        assert_eq!(pairs(&shuffled), pairs(&own));
        assert!(shuffled.as_str().starts_with("TTTTG") && shuffled.as_str().ends_with("AGGGG"));
    }
}
