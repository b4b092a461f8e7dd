//! A dot for each key, and a line for the score so far, against the scores at which tiers begin.

use super::{BLUE, Canvas, Drawn, FAINT, HPos, INK, MARGIN, ORANGE, STRIPE, WIDTH};
use plotters::prelude::{Circle, Color, PathElement};
use raidbook_core::report::Scored;

pub(super) const HEIGHT: i32 = 620;
const LEFT: i32 = 110;
const RIGHT: i32 = WIDTH - 120;
const TOP: i32 = 90;
const BOTTOM: i32 = HEIGHT - 70;
/// Keeps the first and last dots off the edges.
const INSET: i32 = 24;

pub(super) fn draw(canvas: &Canvas, keys: &[Scored], tiers: &[(String, f64)]) -> Drawn {
    let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return Ok(()) };
    let values = || keys.iter().map(|key| key.score).chain(tiers.iter().map(|(_, from)| *from)).chain([0.0]);
    let (low, high) = (values().fold(0.0, f64::min) - 0.2, values().fold(0.0, f64::max) + 0.2);
    let y = |score: f64| BOTTOM - ((score - low) / (high - low) * f64::from(BOTTOM - TOP)) as i32;
    let span = (last.at.0 - first.at.0).max(1) as f64;
    let x = |key: &Scored| {
        LEFT + INSET + ((key.at.0 - first.at.0) as f64 / span * f64::from(RIGHT - LEFT - 2 * INSET)) as i32
    };

    canvas.block((LEFT, TOP), (RIGHT, BOTTOM), STRIPE)?;
    canvas.text("0", (LEFT - 12, y(0.0)), HPos::Right, FAINT)?;
    for (tier, from) in tiers {
        canvas.block((LEFT, y(*from)), (RIGHT, y(*from) + 1), FAINT)?;
        canvas.text(&format!("{from:+.2}"), (LEFT - 12, y(*from)), HPos::Right, FAINT)?;
        canvas.text(tier, (RIGHT + 12, y(*from)), HPos::Left, INK)?;
    }
    let line: Vec<_> = keys.iter().map(|key| (x(key), y(key.so_far))).collect();
    canvas.0.draw(&PathElement::new(line, ORANGE.stroke_width(5)))?;
    for key in keys {
        canvas.0.draw(&Circle::new((x(key), y(key.score)), if keys.len() > 60 { 5 } else { 9 }, BLUE.filled()))?;
    }
    for (key, end, side) in [(first, LEFT, HPos::Left), (last, RIGHT, HPos::Right)] {
        canvas.text(&key.at.utc().format("%-d %b %Y").to_string(), (end, BOTTOM + 32), side, FAINT)?;
    }

    canvas.block((MARGIN, 42), (MARGIN + 44, 47), ORANGE)?;
    canvas.text("Score so far", (MARGIN + 56, 44), HPos::Left, INK)?;
    canvas.0.draw(&Circle::new((320, 44), 9, BLUE.filled()))?;
    canvas.text("Each key", (340, 44), HPos::Left, INK)
}
