//! UCUM codes in the spelling that clinicians use.

const SPELLINGS: [(&str, &str); 19] = [
    ("1", ""),
    ("a", "years"),
    ("mo", "months"),
    ("wk", "weeks"),
    ("d", "days"),
    ("h", "hours"),
    ("Cel", "°C"),
    ("[degF]", "°F"),
    ("[pH]", ""),
    ("[lb_av]", "lb"),
    ("[in_i]", "in"),
    ("kg/m2", "kg/m²"),
    ("10*3/uL", "×10³/µL"),
    ("10*6/uL", "×10⁶/µL"),
    ("10*9/L", "×10⁹/L"),
    ("10*12/L", "×10¹²/L"),
    ("meq/L", "mEq/L"),
    ("mL/d", "mL/day"),
    ("mL/min/{1.73_m2}", "mL/min/1.73 m²"),
];

pub fn spelled(code: &str) -> String {
    if let Some((_, spelling)) = SPELLINGS.iter().find(|(known, _)| *known == code) {
        return (*spelling).to_owned();
    }
    let atom = |atom: &str| match atom {
        "umol" | "ug" | "uL" | "um" | "uIU" => atom.replacen('u', "µ", 1),
        _ => atom.to_owned(),
    };
    code.replace(['[', ']', '{', '}'], "").split('/').map(atom).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    #[test]
    fn codes_get_their_usual_spelling() {
        let spelled = ["mm[Hg]", "umol/L", "{beats}/min", "Cel", "mg/dL"].map(super::spelled);
        assert_eq!(spelled, ["mmHg", "µmol/L", "beats/min", "°C", "mg/dL"]);
    }
}
