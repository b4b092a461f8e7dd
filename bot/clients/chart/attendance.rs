//! A row for each player: their nights by attendance, and the share on which they came.

use super::{
    BLUE, Canvas, Drawn, FAINT, GREEN, HPos, INK, MARGIN, ORANGE, PINK, RGBColor, WIDTH,
    rows::{BARS, MOST_ROWS, Rows},
};
use raidbook_core::report::Turnout;

const KINDS: [(&str, RGBColor); 4] = [("present", GREEN), ("late", ORANGE), ("bench", BLUE), ("absent", PINK)];
/// The longest bar leaves room for the percentage.
const LONGEST: i32 = WIDTH - BARS - MARGIN - 90;

pub(super) fn rows(players: &[Turnout]) -> Rows {
    Rows::new(players.len(), None)
}

pub(super) fn draw(canvas: &Canvas, title: &str, players: &[Turnout]) -> Drawn {
    let rows = rows(players);
    canvas.text(&canvas.shortened(title, WIDTH - 2 * MARGIN)?, (MARGIN, 36), HPos::Left, INK)?;
    canvas.legend(KINDS.into_iter())?;
    canvas.text("came", (WIDTH - MARGIN, 74), HPos::Right, FAINT)?;
    let most = players.iter().map(|player| player.nights.iter().sum()).fold(1, usize::max);
    for (place, turnout) in players.iter().take(MOST_ROWS).enumerate() {
        let y = canvas.row(place, &turnout.player)?;
        canvas.stack(y, turnout.nights.into_iter().zip(KINDS.map(|(_, colour)| colour)), most, LONGEST)?;
        canvas.text(&format!("{}%", turnout.percent), (WIDTH - MARGIN, y), HPos::Right, INK)?;
    }
    rows.draw_footnotes(canvas)
}
