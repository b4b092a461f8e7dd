//! What the charts with a row of bars for each player share.

use super::{Canvas, Drawn, FAINT, HPos, INK, MARGIN, PAPER, RGBColor, STRIPE, WIDTH};

/// A longer picture is shrunk until nobody can read it.
pub(super) const MOST_ROWS: usize = 50;
/// Where the bars begin, after the names.
pub(super) const BARS: i32 = 220;
const ROW: i32 = 38;
const HALF_BAR: i32 = 14;
const TOP: i32 = 104;

/// How many players' rows are drawn, and the lines under them.
pub(super) struct Rows {
    drawn: usize,
    footnotes: Vec<String>,
}

impl Rows {
    pub fn new(players: usize, footnote: Option<&str>) -> Self {
        let more = (players > MOST_ROWS).then(|| format!("and {} more, who are in the list", players - MOST_ROWS));
        Self { drawn: players.min(MOST_ROWS), footnotes: more.into_iter().chain(footnote.map(str::to_owned)).collect() }
    }

    pub fn height(&self) -> i32 {
        TOP + ROW * (self.drawn + self.footnotes.len()) as i32 + MARGIN
    }

    pub fn draw_footnotes(&self, canvas: &Canvas) -> Drawn {
        let mut lines = (self.drawn..).zip(&self.footnotes);
        lines.try_for_each(|(place, footnote)| canvas.text(footnote, (MARGIN, middle(place)), HPos::Left, FAINT))
    }
}

fn middle(place: usize) -> i32 {
    TOP + ROW * place as i32 + ROW / 2
}

pub(super) fn scaled(value: usize, most: usize, width: i32) -> i32 {
    (value as f64 / most as f64 * f64::from(width)) as i32
}

impl Canvas<'_> {
    pub(super) fn legend<'a>(&self, kinds: impl Iterator<Item = (&'a str, RGBColor)>) -> Drawn {
        let mut x = BARS;
        for (label, colour) in kinds {
            self.block((x, 64), (x + 20, 84), colour)?;
            self.text(label, (x + 28, 74), HPos::Left, FAINT)?;
            x += 52 + self.width_of(label)?;
        }
        Ok(())
    }

    /// Begins a player's row, and returns the height of its middle.
    pub(super) fn row(&self, place: usize, player: &str) -> Drawn<i32> {
        let y = middle(place);
        if place.is_multiple_of(2) {
            self.block((0, y - ROW / 2), (WIDTH, y + ROW / 2), STRIPE)?;
        }
        self.text(&self.shortened(player, BARS - MARGIN - 12)?, (MARGIN, y), HPos::Left, INK)?;
        Ok(y)
    }

    /// Draws numbers as bars end to end, of which a sum of `most` would take `width`.
    pub(super) fn stack(
        &self,
        y: i32,
        parts: impl Iterator<Item = (usize, RGBColor)>,
        most: usize,
        width: i32,
    ) -> Drawn {
        let mut before = 0;
        for (number, colour) in parts.filter(|(number, _)| *number > 0) {
            let [from, to] = [before, before + number].map(|sum| BARS + scaled(sum, most, width));
            self.bar((from, to - 2), y, &number.to_string(), colour)?;
            before += number;
        }
        Ok(())
    }

    /// Draws a bar, with its number if that fits inside. Returns whether the number fitted.
    pub(super) fn bar(&self, (from, to): (i32, i32), y: i32, number: &str, colour: RGBColor) -> Drawn<bool> {
        self.block((from, y - HALF_BAR), (to.max(from + 2), y + HALF_BAR), colour)?;
        let fits = self.width_of(number)? + 2 <= to - from;
        if fits {
            self.text(number, ((from + to) / 2, y), HPos::Center, PAPER)?;
        }
        Ok(fits)
    }
}
