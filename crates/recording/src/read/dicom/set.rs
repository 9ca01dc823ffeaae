//! DICOM's data sets. A sequence is parsed only when it is asked for.

use crate::read::bytes::{finite, take, text, unsigned};
use crate::{Error, Result, limits};

/// The group, and then the element.
pub type Tag = u32;

const ITEM: Tag = 0xFFFE_E000;
const ITEM_END: Tag = 0xFFFE_E00D;
const SEQUENCE_END: Tag = 0xFFFE_E0DD;
const UNDEFINED: u64 = 0xFFFF_FFFF;
const LONG_TYPES: &[u8] = b"OBODOFOLOVOWSQSVUCUNURUTUV";

#[derive(Clone, Copy)]
pub struct Element<'a> {
    tag: Tag,
    /// The value's type. Empty if it is implicit.
    pub kind: &'a [u8],
    pub value: &'a [u8],
    pub is_encapsulated: bool,
}

#[derive(Default)]
pub struct Set<'a> {
    elements: Vec<Element<'a>>,
    pub big_endian: bool,
}

#[derive(Clone, Copy)]
struct Syntax {
    is_explicit: bool,
    big_endian: bool,
}

impl Syntax {
    /// Files often misstate whether types are explicit, so the first element decides.
    fn of(bytes: &[u8], big_endian: bool) -> Self {
        let is_explicit = bytes.get(4..6).is_some_and(|it| it.iter().all(u8::is_ascii_uppercase));
        Self { is_explicit, big_endian }
    }

    fn element<'a>(self, bytes: &mut &'a [u8], depth: usize) -> Result<Element<'a>> {
        let number = |bytes: &mut &[u8], size| Ok(unsigned(take(bytes, size)?, self.big_endian));
        let tag = (number(bytes, 2)? << 16 | number(bytes, 2)?) as Tag;
        let kind = take(bytes, if self.is_explicit && tag >> 16 != 0xFFFE { 2 } else { 0 })?;
        let is_long = LONG_TYPES.chunks(2).any(|long| long == kind);
        take(bytes, if is_long { 2 } else { 0 })?;
        let length = number(bytes, if is_long || kind.is_empty() { 4 } else { 2 })?;
        if length != UNDEFINED {
            let value = take(bytes, length as usize)?;
            return Ok(Element { tag, kind, value, is_encapsulated: false });
        }
        limits::NESTING.check(depth)?;
        let start = *bytes;
        let inner = if tag == ITEM { Self::of(start, self.big_endian) } else { self };
        loop {
            let value = &start[..start.len() - bytes.len()];
            if matches!(inner.element(bytes, depth + 1)?.tag, ITEM_END | SEQUENCE_END) {
                return Ok(Element { tag, kind, value, is_encapsulated: true });
            }
        }
    }
}

impl<'a> Set<'a> {
    pub fn parse(mut bytes: &'a [u8], big_endian: bool) -> Result<Self> {
        Self::parse_while(&mut bytes, big_endian, &[])
    }

    /// Takes the elements that start with these bytes, such as those of one group.
    pub fn parse_while(bytes: &mut &'a [u8], big_endian: bool, start: &[u8]) -> Result<Self> {
        let syntax = Syntax::of(bytes, big_endian);
        let mut elements = Vec::new();
        while !bytes.is_empty() && bytes.starts_with(start) {
            limits::ELEMENTS.check(elements.len() + 1)?;
            elements.push(syntax.element(bytes, 0)?);
        }
        Ok(Self { elements, big_endian })
    }

    /// None if it is absent or empty.
    pub fn get(&self, tag: Tag) -> Option<Element<'a>> {
        self.elements.iter().find(|it| it.tag == tag && !it.value.is_empty()).copied()
    }

    pub fn text(&self, tag: Tag) -> String {
        self.get(tag).map(|element| text(element.value)).unwrap_or_default()
    }

    /// The first of the numbers that are written as text.
    pub fn decimal(&self, tag: Tag) -> Result<Option<f64>> {
        match self.text(tag).split('\\').next() {
            None | Some("") => Ok(None),
            Some(first) => finite(first).map(Some).ok_or(Error::Damaged("a decimal number")),
        }
    }

    /// A binary number of 16 or 32 bits.
    pub fn whole(&self, tag: Tag) -> Option<usize> {
        let value = self.get(tag).map(|it| it.value).filter(|value| value.len() <= 4)?;
        Some(unsigned(value, self.big_endian) as usize)
    }

    pub fn words(&self, tag: Tag) -> Vec<u16> {
        let words = self.get(tag).map_or(&[][..], |element| element.value).chunks_exact(2);
        words.map(|word| unsigned(word, self.big_endian) as u16).collect()
    }

    /// The bytes of each item of a sequence, or each fragment of compressed pixels.
    pub fn fragments(&self, tag: Tag) -> Result<Vec<&'a [u8]>> {
        let mut bytes = self.get(tag).map_or(&[][..], |element| element.value);
        let items = Self::parse_while(&mut bytes, self.big_endian, &[])?.elements;
        Ok(items.iter().filter(|it| it.tag == ITEM).map(|item| item.value).collect())
    }

    pub fn items(&self, tag: Tag) -> Result<Vec<Self>> {
        let items = self.fragments(tag)?;
        limits::FRAMES.check(items.len())?;
        items.into_iter().map(|item| Self::parse(item, self.big_endian)).collect()
    }

    pub fn item(&self, tag: Tag) -> Result<Option<Self>> {
        self.fragments(tag)?.first().map(|item| Self::parse(item, self.big_endian)).transpose()
    }
}
