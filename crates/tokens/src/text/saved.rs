//! The files in which libraries save a vocabulary or a tokeniser.

use serde_json::Value;

use super::word_piece::{LONGEST_WORD, PREFIX};
use crate::vocabulary::Vocabulary;
use crate::{Error, Frame, MOST_BYTES, MOST_TOKENS, Result, Side, TextCard, Tokeniser};

/// What a file says, to be folded into a card. The rest is left unset.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Saved {
    /// In the model's order, with "" for an index that has no token.
    pub vocabulary: Vec<String>,
    pub card: TextCard,
    pub frame: Frame,
}

impl Saved {
    /// A vocab.txt: a token on each line. Of a repeated token, the last counts.
    pub fn from_lines(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::Damaged("it has no tokens"));
        }
        if text.lines().count() > MOST_TOKENS {
            return Err(too_many());
        }
        refuse(&[
            (text.starts_with("#version"), "the tokeniser BPE"),
            (text.starts_with("<unk>\t"), "the tokeniser SentencePiece"),
            (text.lines().all(|line| line.trim().contains(['\t', ',', ' '])), "a table of tokens"),
        ])?;
        let mut vocabulary: Vec<_> = text.lines().map(|line| line.trim_end().to_owned()).collect();
        let last = Vocabulary::new(&vocabulary)?;
        for (index, token) in vocabulary.iter_mut().enumerate() {
            if last.get(token) != Some(index) {
                token.clear();
            }
        }
        Ok(Self { vocabulary, ..Self::default() })
    }

    /// A list, `{token: index}`, Hugging Face's tokenizer.json or tokenizer_config.json, or what
    /// Keras' `Tokenizer.to_json` gives. None if it is not one of these.
    pub fn from_json(json: &Value) -> Option<Result<Self>> {
        if json["model"].is_object() && json.get("added_tokens").is_some() {
            return Some(hugging_face(json));
        }
        if json["class_name"] == "Tokenizer" {
            return Some(keras(&json["config"]));
        }
        if let Some(class) = json["tokenizer_class"].as_str() {
            return Some(settings(json, class));
        }
        if json["do_lower_case"].is_boolean() {
            return Some(settings(json, "BertTokenizer"));
        }
        let vocabulary = match json {
            Value::Array(tokens) if !tokens.is_empty() => {
                Ok(tokens.iter().map(string).collect::<Option<_>>()?)
            }
            Value::Object(tokens) if tokens.len() > 1 && tokens.values().all(Value::is_u64) => {
                listed(json)
            }
            _ => return None,
        };
        Some(vocabulary.map(|vocabulary| Self { vocabulary, ..Self::default() }))
    }
}

fn too_many() -> Error {
    Error::TooLarge { what: "tokens", most: MOST_TOKENS }
}

fn string(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn count(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

fn listed(indices: &Value) -> Result<Vec<String>> {
    let mut tokens = Vec::new();
    for (token, index) in indices.as_object().ok_or(Error::Damaged("it has no vocabulary"))? {
        place(&mut tokens, token, index)?;
    }
    Ok(tokens)
}

fn place(tokens: &mut Vec<String>, token: &str, index: &Value) -> Result<()> {
    let index = count(index).ok_or(Error::Damaged("an index is not a whole number"))?;
    if index >= MOST_TOKENS {
        return Err(too_many());
    }
    if tokens.len() <= index {
        tokens.resize(index + 1, String::new());
    }
    if !tokens[index].is_empty() && tokens[index] != token {
        return Err(Error::Damaged("two tokens have one index"));
    }
    tokens[index] = token.to_owned();
    Ok(())
}

/// Refuses the first of these features that is there.
fn refuse(features: &[(bool, &str)]) -> Result<()> {
    features.iter().find(|own| own.0).map_or(Ok(()), |own| Err(Error::unsupported(own.1)))
}

fn require(part: &Value, kind: &str, what: &str) -> Result<()> {
    match part["type"].as_str() {
        Some(found) if found == kind => Ok(()),
        Some(found) => Err(Error::unsupported(format!("the {what} {found}"))),
        None => Err(Error::unsupported(format!("a tokeniser without {kind}"))),
    }
}

fn side(direction: &Value) -> Option<Side> {
    let direction = direction.as_str()?;
    Some(if direction.eq_ignore_ascii_case("left") { Side::Start } else { Side::End })
}

fn hugging_face(json: &Value) -> Result<Saved> {
    let model = &json["model"];
    let normaliser = &json["normalizer"];
    // Early files do not name their model.
    if !model["type"].is_null() || model["max_input_chars_per_word"].is_null() {
        refuse(&[(model["merges"].is_array(), "the tokeniser BPE")])?;
        refuse(&[(model["vocab"].is_array(), "the tokeniser Unigram")])?;
        require(model, "WordPiece", "tokeniser")?;
    }
    require(normaliser, "BertNormalizer", "normaliser")?;
    require(&json["pre_tokenizer"], "BertPreTokenizer", "pre-tokeniser")?;
    let padding = &json["padding"];
    refuse(&[
        (model["continuing_subword_prefix"] != PREFIX, "another continuing_subword_prefix"),
        (model["max_input_chars_per_word"] != LONGEST_WORD, "another max_input_chars_per_word"),
        (normaliser["clean_text"] != true, "a normaliser without clean_text"),
        (!padding["pad_to_multiple_of"].is_null(), "pad_to_multiple_of"),
    ])?;
    let mut vocabulary = listed(&model["vocab"])?;
    let [before, after] = template(&json["post_processor"])?;
    let mut card = TextCard {
        tokeniser: Some(Tokeniser::WordPiece),
        lower: normaliser["lowercase"].as_bool(),
        strip_accents: normaliser["strip_accents"].as_bool(),
        split_chinese: normaliser["handle_chinese_chars"].as_bool(),
        before: Some(before),
        after: Some(after),
        special: Some(Vec::new()),
        ..TextCard::default()
    };
    let pieces = vocabulary.len();
    for token in json["added_tokens"].as_array().into_iter().flatten() {
        let content = string(&token["content"]).ok_or(Error::Damaged("a token has no text"))?;
        refuse(&[(token["single_word"] == true, "an added token with single_word")])?;
        place(&mut vocabulary, &content, &token["id"])?;
        let list = if token["normalized"] == true { &mut card.added } else { &mut card.special };
        list.get_or_insert_default().push(content);
    }
    card.pieces = (vocabulary.len() > pieces).then_some(pieces);

    let truncation = &json["truncation"];
    let padded = count(&padding["strategy"]["Fixed"]);
    let longest = count(&truncation["max_length"]);
    let are_apart = padded.zip(longest).is_some_and(|(padded, longest)| padded != longest);
    refuse(&[(are_apart, "padding and truncation to different lengths")])?;
    let frame = Frame {
        length: longest.or(padded),
        padding: padded.and(side(&padding["direction"])),
        truncation: longest.map(|_| side(&truncation["direction"]).unwrap_or(Side::End)),
        pad_token: string(&padding["pad_token"]),
        unknown_token: string(&model["unk_token"]),
        ..Frame::default()
    };
    Ok(Saved { vocabulary, card, frame })
}

/// The tokens before a single text, and after it.
fn template(processor: &Value) -> Result<[Vec<String>; 2]> {
    let mut sides = [Vec::new(), Vec::new()];
    if processor["type"] == "BertProcessing" {
        sides[0].extend(string(&processor["cls"][0]));
        sides[1].extend(string(&processor["sep"][0]));
    } else if !processor.is_null() {
        require(processor, "TemplateProcessing", "post-processor")?;
        let mut texts = 0;
        for piece in processor["single"].as_array().into_iter().flatten() {
            let special = piece.get("SpecialToken");
            let segment = &special.unwrap_or(&piece["Sequence"])["type_id"];
            refuse(&[(segment != 0, "a template with a second segment")])?;
            let Some(name) = special.and_then(|own| own["id"].as_str()) else {
                texts += 1;
                continue;
            };
            let tokens = processor["special_tokens"][name]["tokens"].as_array();
            let tokens = tokens.ok_or(Error::Damaged("its template names no token"))?;
            sides[texts.min(1)].extend(tokens.iter().filter_map(string));
        }
        refuse(&[(texts != 1, "a template that does not have the text once")])?;
    }
    Ok(sides)
}

/// A tokenizer_config.json, which says whether its vocab.txt is cased.
fn settings(json: &Value, class: &str) -> Result<Saved> {
    let family = class.trim_end_matches("Fast").trim_end_matches("Tokenizer");
    if !["Bert", "DistilBert", "Electra", "MobileBert"].contains(&family) {
        return Err(Error::unsupported(format!("the tokeniser {class}")));
    }
    let is_listed = |list: &Value| list.as_array().is_some_and(|list| !list.is_empty());
    refuse(&[
        (json["do_basic_tokenize"] == false, "a tokeniser without do_basic_tokenize"),
        (is_listed(&json["never_split"]), "never_split"),
    ])?;
    let token = |key: &str| string(&json[key]).or_else(|| string(&json[key]["content"]));
    let mut card = TextCard {
        tokeniser: Some(Tokeniser::WordPiece),
        lower: json["do_lower_case"].as_bool(),
        strip_accents: json["strip_accents"].as_bool(),
        split_chinese: json["tokenize_chinese_chars"].as_bool(),
        before: token("cls_token").map(|token| vec![token]),
        after: token("sep_token").map(|token| vec![token]),
        ..TextCard::default()
    };
    // Named, so that a vocab.txt that lacks them is refused.
    for added in json["added_tokens_decoder"].as_object().into_iter().flat_map(|own| own.values()) {
        refuse(&[(added["single_word"] == true, "an added token with single_word")])?;
        let list = if added["normalized"] == true { &mut card.added } else { &mut card.special };
        list.get_or_insert_default().extend(string(&added["content"]));
    }
    let frame = Frame {
        length: count(&json["model_max_length"]).filter(|&length| length <= MOST_BYTES),
        truncation: side(&json["truncation_side"]),
        pad_token: token("pad_token"),
        unknown_token: token("unk_token"),
        ..Frame::default()
    };
    Ok(Saved { vocabulary: Vec::new(), card, frame })
}

fn keras(config: &Value) -> Result<Saved> {
    refuse(&[
        (config["char_level"] == true, "a Tokenizer with char_level"),
        (config["split"] != " ", "a Tokenizer that splits at something other than a space"),
    ])?;
    let indices = serde_json::from_str(config["word_index"].as_str().unwrap_or(""));
    let mut vocabulary = listed(&indices.unwrap_or(Value::Null))?;
    if let Some(most) = count(&config["num_words"]).filter(|&most| most > 0) {
        vocabulary.truncate(most);
    }
    let unknown_token = string(&config["oov_token"]);
    let card = TextCard {
        tokeniser: Some(Tokeniser::KerasTokenizer),
        lower: config["lower"].as_bool(),
        filters: string(&config["filters"]),
        skip_unknown: unknown_token.is_none().then_some(true),
        ..TextCard::default()
    };
    Ok(Saved { vocabulary, card, frame: Frame { unknown_token, ..Frame::default() } })
}
