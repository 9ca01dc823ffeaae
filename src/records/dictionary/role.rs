//! What a dictionary's column holds, by its heading in English or Spanish.

use super::wording::{bare_words, has, masked};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Name,
    Label,
    Description,
    Note,
    Kind,
    Unit,
    Codes,
    /// Where each code has a line.
    CodeLabel,
    Missing,
    Range,
    Normal,
    /// One end: 0 is the lower.
    RangeEnd(usize),
    NormalEnd(usize),
    Section,
    Form,
    Identifier,
    /// Whether it is an input or the outcome.
    Purpose,
    /// Known, and of no use to a card, such as REDCap's alignment.
    Harmless,
    /// It has no heading, and each cell is taken for what it looks like.
    Any,
    Unknown,
}

const NAME: &str = "name names variable variables var vars varname field fieldname column columns \
    col colname feature features predictor predictors attribute covariate input parameter item \
    element abbreviation nombre campo columna atributo parametro abreviatura";
const LABEL: &str = "label labels title question display long full caption etiqueta etiquetas \
    pregunta titulo";
const DESCRIPTION: &str = "description descriptions desc definition meaning explanation \
    descripcion definicion significado explicacion";
const NOTE: &str = "note notes comment comments remarks help details nota notas observaciones \
    comentarios detalles";
const KIND: &str = "type types datatype dtype kind class format scale validation tipo formato \
    escala clase naturaleza";
const UNIT: &str = "unit units uom unidad unidades";
const CODES: &str = "code codes coding encoding value values level levels categories choices \
    options responses answers codigo codigos codificacion valor valores niveles categorias opciones";
const MISSING: &str = "missing missings perdido perdidos faltante faltantes ausentes";
const RANGE: &str = "range ranges limits bounds interval rango limites intervalo";
const NORMAL: &str = "normal reference ref lln uln referencia normalidad normales";
const LOW: &str = "min minimum lower lowest low lln minimo minima inferior";
const HIGH: &str = "max maximum upper highest high uln maximo maxima superior";
const SECTION: &str =
    "section group category domain heading seccion grupo categoria dominio bloque";
const FORM: &str = "form instrument formulario instrumento";
const IDENTIFIER: &str = "identifier phi identificador";
const PURPOSE: &str = "role rol papel";
const HARMLESS: &str = "branching required alignment matrix annotation position order width \
    decimals example examples ejemplo orden obligatorio";
/// They go with the words above, and say nothing alone.
const FILLERS: &str = "of the in or and if only s data dataset file model short possible allowed \
    allowable permitted permissible valid plausible expected accepted coded measurement measure \
    limit bound text header select show slider number no calculations logic custom surveys ranking \
    answer response de del la los las en o y u dato datos medida posibles permitidos validos limite";

impl Role {
    /// `Unknown` unless every word outside brackets is one that headings have.
    pub fn of(heading: &str) -> Self {
        let words = bare_words(&masked(heading));
        let lists = [
            NAME,
            LABEL,
            DESCRIPTION,
            NOTE,
            KIND,
            UNIT,
            CODES,
            MISSING,
            RANGE,
            NORMAL,
            LOW,
            HIGH,
            SECTION,
            FORM,
            IDENTIFIER,
            PURPOSE,
            HARMLESS,
            FILLERS,
        ];
        let is_known = |word: &String| lists.iter().any(|list| has(list, word));
        if words.iter().all(is_known) { Self::among(&words) } else { Self::Unknown }
    }

    /// By any of its words, for a row that is known to be the header.
    pub fn loosely(heading: &str) -> Self {
        match Self::among(&bare_words(&masked(heading))) {
            // "Unique values" and "Max length" are about the data, and no bound or code.
            role @ (Self::Name | Self::Label | Self::Description | Self::Note | Self::Unit) => role,
            Self::Normal => Self::Normal,
            _ => Self::Unknown,
        }
    }

    fn among(words: &[String]) -> Self {
        let says = |list: &str| words.iter().any(|word| has(list, word));
        let end = (says(LOW) != says(HIGH)).then(|| usize::from(says(HIGH)));
        let is_numbering = says("number no") && !says("validation");
        match end {
            _ if says(HARMLESS) => Self::Harmless,
            _ if says(MISSING) => Self::Missing,
            _ if is_numbering && says("values levels categories") => Self::Unknown,
            _ if is_numbering => Self::Harmless,
            _ if says(NORMAL) && says("category level group categoria") => Self::Unknown,
            Some(end) if says(NORMAL) => Self::NormalEnd(end),
            Some(end) => Self::RangeEnd(end),
            _ if says(NORMAL) => Self::Normal,
            _ if says("choices") => Self::Codes,
            _ if says(UNIT) && !says(CODES) && !says(DESCRIPTION) => Self::Unit,
            _ if says(RANGE) || says(LOW) => Self::Range,
            _ if says(KIND) || (says("level") && says("measurement")) => Self::Kind,
            _ if says(CODES) && (says(LABEL) || says(DESCRIPTION)) => Self::CodeLabel,
            _ if says("category categoria") && says(LABEL) => Self::CodeLabel,
            _ if says(CODES) && !says(NAME) => Self::Codes,
            _ if says(NOTE) && !says(DESCRIPTION) => Self::Note,
            _ if says(DESCRIPTION) => Self::Description,
            _ if says(LABEL) => Self::Label,
            _ if says(SECTION) => Self::Section,
            _ if says(FORM) => Self::Form,
            _ if says(PURPOSE) => Self::Purpose,
            _ if says(NAME) => Self::Name,
            _ if says(IDENTIFIER) => Self::Identifier,
            _ => Self::Unknown,
        }
    }

    /// Whether its cells are sentences, in which a unit or a range is the exception.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Label | Self::Description | Self::Note | Self::Any)
    }

    /// Whether a table with such a column beside its names is likely a dictionary.
    pub fn describes(self) -> bool {
        use Role::*;
        matches!(self, Label | Description | Kind | Unit | CodeLabel | Range | RangeEnd(_))
    }
}
