//! Winograd's convolution, which needs a half to a third of the multiplications.
//!
//! A stride along the width is met by reading that many cells as one, with more channels. A long kernel is cut into
//! chunks as long as a tile, so that neighbouring tiles share their transformed input. The gradient is the same work
//! with the kernel flipped.

use std::borrow::Cow;
use std::ops::Range;

use super::Direction;
use super::conv::Shape;
use super::lanes::combine;
use super::matrix::{BLOCK, Packed, Row, Runs, multiples};
use super::transform::Transform;
use crate::budget::Pace;

/// Outputs and taps of a tile along the width. These round about as much as the direct sum does.
pub const TILES: [(usize, usize); 4] = [(2, 3), (4, 3), (3, 5), (4, 4)];
/// These round a few times more. That is harmless in a gradient, where it cannot tip a ReLU.
pub const LONG_TILES: [(usize, usize); 3] = [(6, 3), (4, 5), (4, 7)];

/// A tensor's lines, as tiles see them.
#[derive(Clone, Copy)]
struct Lines {
    count: usize,
    /// In values.
    length: usize,
    /// The values in a cell.
    channels: usize,
    /// Where the first tile starts: which line, and which value in it. Either may be before the tensor.
    first: [isize; 2],
}

impl Lines {
    /// Of `length` values from a cell on: which lie in the tensor, and where in a line the first of them is.
    fn clipped(&self, cell: usize, length: usize) -> (Range<usize>, usize) {
        let start = self.first[1] + (cell * self.channels) as isize;
        let inside = |place: isize| (place - start).clamp(0, length as isize) as usize;
        (inside(0)..inside(self.length as isize), start.clamp(0, self.length as isize) as usize)
    }

    /// Where a line starts, if it is in the tensor.
    fn start(&self, line: usize) -> Option<usize> {
        line.checked_add_signed(self.first[0])
            .filter(|&line| line < self.count)
            .map(|line| line * self.length)
    }
}

/// How a convolution is cut into tiles.
#[derive(Clone, Copy)]
pub struct Tiling {
    /// Outputs and taps, down and across.
    pub tile: [(usize, usize); 2],
    chunks: usize,
    /// Tiles down and across.
    counts: [usize; 2],
    from: Lines,
    to: Lines,
}

impl Tiling {
    /// The cheapest, if it is clearly cheaper than the direct convolution.
    pub fn choose(shape: &Shape, direction: Direction) -> Option<Self> {
        let [down, across] = shape.grid.axes;
        let fits = shape.groups == 1
            && matches!(down.kernel, 1 | 3)
            && down.stride == 1
            && across.stride <= across.kernel;
        if !fits || down.dilation > 1 || across.dilation > 1 {
            return None;
        }
        let direct = (down.output * across.output) as u64 * shape.weights() as u64;
        let shapes: &[(usize, &[_])] = match (down.kernel, direction) {
            (1, Direction::Forward) => &[(1, &TILES)],
            (1, Direction::Backward) => &[(1, &TILES), (1, &LONG_TILES)],
            (_, Direction::Forward) => &[(2, &TILES)],
            (_, Direction::Backward) => &[(2, &TILES), (4, &TILES)],
        };
        let tiles = shapes.iter().flat_map(|&(height, tiles)| {
            tiles.iter().map(move |&tile| [(height, down.kernel), tile])
        });
        let tilings = tiles.filter_map(|tile| Self::new(shape, direction, tile));
        tilings.filter(|tiling| tiling.work() < direct / 5 * 4).min_by_key(Self::work)
    }

    fn new(shape: &Shape, direction: Direction, tile: [(usize, usize); 2]) -> Option<Self> {
        let (outputs, taps) = tile[1];
        let [down, across] = shape.grid.axes;
        let chunks = across.kernel.div_ceil(across.stride * taps);
        let channels = crate::size(&[across.stride, shape.inputs]).ok()?;
        let mut input = Lines {
            count: down.input,
            length: across.input * shape.inputs,
            channels,
            first: [0; 2],
        };
        let mut output = Lines {
            count: down.output,
            length: across.output * shape.outputs,
            channels: shape.outputs,
            first: [0; 2],
        };
        let (from, to) = if direction == Direction::Forward {
            input.first = [-(down.before as isize), -((across.before * shape.inputs) as isize)];
            (input, output)
        } else {
            crate::size(&[across.before / across.stride + chunks * taps, shape.outputs]).ok()?;
            let first_cell =
                (across.before / across.stride + 1) as isize - (chunks * taps) as isize;
            output.first = [
                (down.before + 1) as isize - down.kernel as isize,
                first_cell * shape.outputs as isize,
            ];
            input.first[1] = -((across.before % across.stride * shape.inputs) as isize);
            (output, input)
        };

        let cells = (to.length + to.first[1].unsigned_abs()).div_ceil(to.channels);
        let counts = [to.count.div_ceil(tile[0].0), cells.div_ceil(outputs)];
        (chunks == 1 || outputs == taps).then_some(Self { tile, chunks, counts, from, to })
    }

    /// For one case, in multiply-adds.
    fn work(&self) -> u64 {
        // Transforming a value takes as long as this many multiply-adds, and reading the weights as this many tiles.
        const TRANSFORM: u64 = 12;
        const READING: u64 = 6;
        let points: usize = self.tile.iter().map(|(outputs, taps)| outputs + taps - 1).product();
        let (tiles, from, to) = (
            (self.counts[0] * self.counts[1]) as u64,
            self.from.channels as u64,
            self.to.channels as u64,
        );
        let products = (tiles + READING) * self.chunks as u64 * from * to.next_multiple_of(8);
        points as u64 * (products + TRANSFORM * tiles * (from + to))
    }
}

pub struct Winograd {
    tiling: Tiling,
    down: Transform,
    across: Transform,
    /// The transformed weights of each point, row by row.
    points: Vec<Packed>,
}

/// Tiles that are worked on together, and the room for it.
#[derive(Default)]
struct Block {
    rows: Range<usize>,
    columns: Range<usize>,
    /// One row of tiles, transformed down only.
    strips: Vec<f32>,
    /// `[point, tile, channel]`.
    inputs: Vec<f32>,
    products: Vec<f32>,
    terms: Vec<(usize, f32)>,
}

impl Winograd {
    pub fn new(tiling: Tiling, shape: &Shape, weights: &[f32], direction: Direction) -> Self {
        let [(down_outputs, rows), (across_outputs, taps)] = tiling.tile;
        let (down, across) =
            (Transform::new(down_outputs, rows), Transform::new(across_outputs, taps));
        let mut plain = Vec::new();
        let (stride, kernel) = (shape.grid.axes[1].stride, shape.grid.axes[1].kernel);
        let cells = tiling.chunks * taps;
        let width = cells * stride;
        let weights = widened(weights, kernel, width);
        let filters = multiples(shape.outputs, shape.inputs * rows * width);
        let phases: Vec<_> = (0..stride * shape.inputs)
            .map(|at| at % shape.inputs * rows * width + at / shape.inputs)
            .collect();
        let is_forward = direction == Direction::Forward;
        let (read, written) = if is_forward { (&phases, &filters) } else { (&filters, &phases) };
        for tap in 0..rows * taps {
            let place = |chunk: usize| {
                let place = tap / taps * width + (chunk * taps + tap % taps) * stride;
                if is_forward { place } else { rows * width - stride - place }
            };
            let depths: Vec<_> = (0..tiling.chunks)
                .map(place)
                .flat_map(|place| read.iter().map(move |at| at + place))
                .collect();
            plain.push(Packed::new(
                Runs::whole(depths.len()),
                &Runs::whole(written.len()),
                &weights,
                &depths,
                written,
            ));
        }
        let mut points = Vec::new();
        for down in &down.filter {
            for across in &across.filter {
                let terms = down.iter().flat_map(|(row, a)| {
                    across.iter().map(move |(tap, b)| (row * taps + tap, a * b))
                });
                points.push(Packed::sum(&plain, &terms.collect::<Vec<_>>()));
            }
        }
        Self { tiling, down, across, points }
    }

    pub async fn run(&self, x: &[f32], out: &mut [f32], work: u64, pace: &mut Pace<'_>) {
        let Tiling { counts: [rows, columns], from, to, .. } = self.tiling;
        let cases = x.len() / (from.count * from.length);
        let width = columns.div_ceil(columns.div_ceil(BLOCK)).next_multiple_of(4);
        let height = rows.div_ceil(rows.div_ceil(BLOCK / width));
        let mut block = Block::default();
        for (x, out) in
            x.chunks_exact(from.count * from.length).zip(out.chunks_exact_mut(to.count * to.length))
        {
            for row in (0..rows).step_by(height) {
                for column in (0..columns).step_by(width) {
                    (block.rows, block.columns) =
                        (row..rows.min(row + height), column..columns.min(column + width));
                    self.transform_input(x, &mut block);
                    self.multiply(&mut block);
                    self.transform_output(&mut block, out);
                    let tiles = (block.rows.len() * block.columns.len()) as u64;
                    pace.spend(work / (cases * rows * columns) as u64 * tiles).await;
                }
            }
        }
    }

    /// The tiles that a row of the block reads: later chunks reach past its end.
    fn tiles_read(&self, block: &Block) -> usize {
        block.columns.len() + self.tiling.chunks - 1
    }

    fn transform_input(&self, x: &[f32], block: &mut Block) {
        let (from, tiles, step) =
            (&self.tiling.from, self.tiles_read(block), self.across.outputs());
        let channels = from.channels;
        let plane = block.rows.len() * tiles * channels;
        block.inputs.resize(self.points.len() * plane, 0.0);
        block.strips.clear();
        block.strips.resize(((tiles - 1) * step + self.across.points()) * channels, 0.0);
        let (inside, start) = from.clipped(block.columns.start * step, block.strips.len());
        for (index, row) in block.rows.clone().enumerate() {
            for (down, planes) in self
                .down
                .input
                .iter()
                .zip(block.inputs.chunks_exact_mut(self.across.points() * plane))
            {
                let line = |&(line, weight): &(usize, f32)| {
                    Some((from.start(row * self.down.outputs() + line)? + start, weight))
                };
                block.terms.clear();
                block.terms.extend(down.iter().filter_map(line));
                combine(&mut block.strips[inside.clone()], false, x, &block.terms, 1);
                for (across, plane) in self.across.input.iter().zip(planes.chunks_exact_mut(plane))
                {
                    let cells = plane[index * tiles * channels..].chunks_exact_mut(channels);
                    for (tile, cell) in cells.take(tiles).enumerate() {
                        combine(
                            cell,
                            false,
                            &block.strips[tile * step * channels..],
                            across,
                            channels,
                        );
                    }
                }
            }
        }
    }

    fn multiply(&self, block: &mut Block) {
        let (tiles, width) = (self.tiles_read(block), block.columns.len());
        let (from, to) = (self.tiling.from.channels, self.tiling.to.channels);
        let row =
            |tile: usize| Row { from: (tile / width * tiles + tile % width) * from, to: tile * to };
        let rows: Vec<_> = (0..block.rows.len() * width).map(row).collect();
        block.products.clear();
        block.products.resize(self.points.len() * rows.len() * to, 0.0);
        let inputs = block.inputs.chunks_exact(block.rows.len() * tiles * from);
        for ((weights, x), out) in
            self.points.iter().zip(inputs).zip(block.products.chunks_exact_mut(rows.len() * to))
        {
            weights.multiply(&rows, x, out);
        }
    }

    fn transform_output(&self, block: &mut Block, out: &mut [f32]) {
        let (to, width, step) = (&self.tiling.to, block.columns.len(), self.across.outputs());
        let channels = to.channels;
        let (plane, strip) = (block.rows.len() * width * channels, width * step * channels);
        block.strips.resize(self.down.points() * strip, 0.0);
        let (inside, start) = to.clipped(block.columns.start * step, strip);
        for (index, row) in block.rows.clone().enumerate() {
            let planes = block.products.chunks_exact(self.across.points() * plane);
            for (strip, planes) in block.strips.chunks_exact_mut(strip).zip(planes) {
                for (tile, cells) in strip.chunks_exact_mut(step * channels).enumerate() {
                    for (across, cell) in
                        self.across.output.iter().zip(cells.chunks_exact_mut(channels))
                    {
                        combine(
                            cell,
                            false,
                            &planes[(index * width + tile) * channels..],
                            across,
                            plane,
                        );
                    }
                }
            }
            for (line, down) in self.down.output.iter().enumerate() {
                if let Some(line) = to.start(row * self.down.outputs() + line) {
                    combine(
                        &mut out[line + start..][..inside.len()],
                        true,
                        &block.strips[inside.start..],
                        down,
                        strip,
                    );
                }
            }
        }
    }
}

/// With zeros after each row of taps, up to `width`.
fn widened(weights: &[f32], kernel: usize, width: usize) -> Cow<'_, [f32]> {
    if width == kernel {
        return weights.into();
    }
    let mut wide = vec![0.0; weights.len() / kernel * width];
    for (wide, taps) in wide.chunks_exact_mut(width).zip(weights.chunks_exact(kernel)) {
        wide[..kernel].copy_from_slice(taps);
    }
    wide.into()
}

/// Whether `x` has a flat stretch, such as a black border. The outputs there must be exactly equal, or exactly the
/// bias, since that decides ties in a pooling and at a ReLU's corner. A tile rounds each of its outputs differently.
pub fn is_flat_somewhere(shape: &Shape, x: &[f32]) -> bool {
    let [down, across] = shape.grid.axes;
    let repeats = |apart: usize, enough: usize| {
        let pairs = x.chunks_exact(shape.inputs).zip(x.chunks_exact(shape.inputs).skip(apart));
        let mut run = 0;
        pairs.into_iter().any(|(a, b)| {
            run = if a == b { run + 1 } else { 0 };
            run >= enough
        })
    };
    let enough = ((across.kernel - 1) / 2).max(1);
    repeats(1, enough) || down.input > 1 && repeats(across.input, enough)
}
