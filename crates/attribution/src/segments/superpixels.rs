//! SLIC (Achanta and others, 2012): k-means on colour and place, started from a grid.

use crate::Layout;
use crate::values::extent;

const ROUNDS: usize = 6;
/// A difference of colour, as a share of the picture's range, that counts as much as one cell's width.
const COMPACTNESS: f32 = 0.2;
/// A piece smaller than this share of a cell joins its neighbour.
const SMALLEST: f32 = 0.4;

/// Each pixel's superpixel, numbered from zero. Each is connected.
pub fn label(layout: &Layout, picture: &[f32], [rows, columns]: [usize; 2]) -> Vec<u32> {
    let [height, width] = layout.height_and_width();
    let cell = [height as f32 / rows as f32, width as f32 / columns as f32];
    let [low, high] = extent(picture);
    let unit =
        (COMPACTNESS * (high - low) * (layout.channels as f32).sqrt()).max(f32::MIN_POSITIVE);
    let mut points = Vec::new();
    for pixel in 0..height * width {
        points.push(((pixel / width) as f32 + 0.5) / cell[0]);
        points.push(((pixel % width) as f32 + 0.5) / cell[1]);
        points
            .extend((0..layout.channels).map(|it| (picture[layout.index(it, pixel)] - low) / unit));
    }
    let size = layout.channels + 2;
    let home =
        |point: &[f32]| [(point[0] as usize).min(rows - 1), (point[1] as usize).min(columns - 1)];
    let first = |point: &[f32]| home(point)[0] * columns + home(point)[1];
    let mut labels: Vec<_> = points.chunks(size).map(first).collect();
    for _ in 0..ROUNDS {
        let centres = centres(&points, size, &labels, rows * columns);
        for (point, label) in points.chunks(size).zip(&mut labels) {
            let [row, column] = home(point);
            let mut least = f32::INFINITY;
            for row in row.saturating_sub(1)..rows.min(row + 2) {
                for column in column.saturating_sub(1)..columns.min(column + 2) {
                    let centre = &centres[(row * columns + column) * size..][..size];
                    let distance = point.iter().zip(centre).map(|(a, b)| (a - b) * (a - b)).sum();
                    if distance < least {
                        least = distance;
                        *label = row * columns + column;
                    }
                }
            }
        }
    }
    connected(&labels, width, (SMALLEST * cell[0] * cell[1]) as usize)
}

/// An empty cluster's is NaN, which nothing is nearest to.
fn centres(points: &[f32], size: usize, labels: &[usize], count: usize) -> Vec<f32> {
    let mut sums = vec![0.0; count * size];
    let mut members = vec![0.0; count];
    for (point, &label) in points.chunks(size).zip(labels) {
        members[label] += 1.0;
        sums[label * size..].iter_mut().zip(point).for_each(|(sum, &it)| *sum += f64::from(it));
    }
    sums.iter().enumerate().map(|(place, sum)| (sum / members[place / size]) as f32).collect()
}

fn connected(clusters: &[usize], width: usize, smallest: usize) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let mut labels = vec![UNSEEN; clusters.len()];
    let mut count = 0;
    for first in 0..clusters.len() {
        if labels[first] != UNSEEN {
            continue;
        }
        labels[first] = count;
        let mut piece = vec![first];
        let mut visited = 0;
        while let Some(&pixel) = piece.get(visited) {
            visited += 1;
            for next in neighbours(pixel, width, clusters.len()) {
                if labels[next] == UNSEEN && clusters[next] == clusters[first] {
                    labels[next] = count;
                    piece.push(next);
                }
            }
        }
        let earlier = neighbours(first, width, clusters.len()).find(|&next| next < first);
        match earlier.map(|pixel| labels[pixel]).filter(|_| piece.len() < smallest) {
            Some(label) => piece.iter().for_each(|&pixel| labels[pixel] = label),
            None => count += 1,
        }
    }
    labels
}

fn neighbours(pixel: usize, width: usize, pixels: usize) -> impl Iterator<Item = usize> {
    let column = pixel % width;
    let left = (column > 0).then(|| pixel - 1);
    let right = (column + 1 < width).then_some(pixel + 1);
    let below = (pixel + width < pixels).then_some(pixel + width);
    [left, pixel.checked_sub(width), right, below].into_iter().flatten()
}
