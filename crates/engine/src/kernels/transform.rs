//! Toom-Cook's matrices, with which `outputs + taps - 1` products do the work of `outputs * taps`.

/// Where polynomials are evaluated, before infinity. Each set was chosen for its small rounding errors.
const FEW_POINTS: [f64; 7] = [0.0, 1.0, -1.0, 0.5, -2.0, 2.0, -0.5];
const MANY_POINTS: [f64; 9] = [0.0, 0.875, -0.875, 0.375, -0.375, 2.0, -2.0, 1.25, -1.25];

/// A matrix's rows, each as the columns that are not zero and their values.
pub type Sparse = Vec<Vec<(usize, f32)>>;

/// A correlation is `output` of the elementwise product of `input` of the values and `filter` of the taps.
pub struct Transform {
    pub input: Sparse,
    pub filter: Sparse,
    pub output: Sparse,
}

impl Transform {
    pub fn new(outputs: usize, taps: usize) -> Self {
        let finite = outputs + taps - 2;
        let points = FEW_POINTS.get(..finite).unwrap_or(&MANY_POINTS[..finite]);
        let power = |point: usize, exponent: usize, count: usize| match points.get(point) {
            Some(x) => (0..exponent).map(|_| x).product(),
            None => f64::from(exponent == count - 1),
        };
        let others = |point: usize| {
            points.iter().enumerate().filter(move |(other, _)| *other != point).map(|(_, x)| *x)
        };
        let coefficient = |point: usize, degree: usize| {
            let mut polynomial = [0.0; MANY_POINTS.len() + 2];
            polynomial[1] = 1.0;
            for root in others(point) {
                (1..polynomial.len())
                    .rev()
                    .for_each(|at| polynomial[at] = polynomial[at - 1] - root * polynomial[at]);
            }
            polynomial[degree + 1]
        };
        let divisor = |point: usize| {
            points.get(point).map_or(1.0, |x| others(point).map(|other| x - other).product())
        };
        let count = points.len() + 1;
        Self {
            input: sparse(count, count, &coefficient),
            filter: sparse(count, taps, &|point, tap| power(point, tap, taps) / divisor(point)),
            output: sparse(outputs, count, &|output, point| power(point, output, outputs)),
        }
    }

    pub fn points(&self) -> usize {
        self.input.len()
    }

    pub fn outputs(&self) -> usize {
        self.output.len()
    }
}

fn sparse(rows: usize, columns: usize, value: &dyn Fn(usize, usize) -> f64) -> Sparse {
    let row = |row| {
        (0..columns)
            .map(|column| (column, value(row, column) as f32))
            .filter(|term| term.1 != 0.0)
            .collect()
    };
    (0..rows).map(row).collect()
}
