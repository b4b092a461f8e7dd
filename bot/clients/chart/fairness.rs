//! A row for each player: their wins by kind, and their longest wait.

use super::{
    BLUE, Canvas, Drawn, FAINT, GREEN, HPos, INK, MARGIN, ORANGE, PINK, RGBColor, WIDTH,
    rows::{BARS, MOST_ROWS, Rows, scaled},
};
use raidbook_core::report::Share;
use std::cmp::Reverse;

/// Where each column begins, and how wide its longest bar is.
const WINS: (i32, i32) = (BARS, 380);
const WAITS: (i32, i32) = (630, 130);
const KINDS: [(&str, RGBColor); 4] = [("SR", ORANGE), ("MS", BLUE), ("OS", GREEN), ("other", FAINT)];

pub(super) fn rows(shares: &[Share]) -> Rows {
    let earlier = shares.iter().any(|share| share.wait_began_earlier);
    Rows::new(shares.len(), earlier.then_some("+ marks a wait that began before the ledger, and so is longer"))
}

pub(super) fn draw(canvas: &Canvas, shares: &[Share]) -> Drawn {
    legend(canvas, shares)?;
    let most_wins = shares.iter().map(|share| share.wins.iter().sum()).fold(1, usize::max);
    let longest = shares.iter().filter_map(|share| Some(share.wait.as_ref()?.1)).fold(1, usize::max);
    for (place, share) in drawn(shares).into_iter().enumerate() {
        let y = canvas.row(place, &share.player)?;
        canvas.stack(y, share.wins.into_iter().zip(KINDS.map(|(_, colour)| colour)), most_wins, WINS.1)?;
        if share.wins == [0; 4] {
            canvas.text("none", (WINS.0, y), HPos::Left, FAINT)?;
        }
        if let Some((item, nights)) = &share.wait {
            let end = WAITS.0 + scaled(*nights, longest, WAITS.1);
            let nights = format!("{nights}{}", if share.wait_began_earlier { "+" } else { "" });
            let label = if canvas.bar((WAITS.0, end), y, &nights, PINK)? {
                item.clone()
            } else {
                format!("{nights} · {item}")
            };
            canvas.text(&canvas.shortened(&label, WIDTH - end - MARGIN)?, (end + 10, y), HPos::Left, FAINT)?;
        }
    }
    rows(shares).draw_footnotes(canvas)
}

/// The players to draw. If there are too many, it keeps those who won most and those who waited longest.
fn drawn(shares: &[Share]) -> Vec<&Share> {
    let mut places: Vec<usize> = (0..shares.len()).collect();
    let wait =
        |place: usize| shares[place].wait.as_ref().map(|(_, nights)| (shares[place].wait_began_earlier, *nights));
    places[shares.len().min(MOST_ROWS / 2)..].sort_by_key(|place| Reverse((wait(*place), *place)));
    places.truncate(MOST_ROWS);
    places.sort_unstable();
    places.into_iter().map(|place| &shares[place]).collect()
}

fn legend(canvas: &Canvas, shares: &[Share]) -> Drawn {
    canvas.text("Wins this phase", (WINS.0, 36), HPos::Left, INK)?;
    canvas.text("Longest wait", (WAITS.0, 36), HPos::Left, INK)?;
    canvas.text("nights reserved and not won", (WAITS.0, 74), HPos::Left, FAINT)?;
    let has_wins = |kind: &usize| shares.iter().any(|share| share.wins[*kind] > 0);
    canvas.legend((0..KINDS.len()).filter(has_wins).map(|kind| KINDS[kind]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_chart_keeps_the_biggest_winners_and_the_longest_waits() {
        let share = |place: usize| Share {
            player: place.to_string(),
            wins: [60_usize.saturating_sub(place), 0, 0, 0],
            wait: (place == 30).then(|| ("Tsunami Talisman".to_owned(), 9)),
            wait_began_earlier: false,
        };
        let shares: Vec<Share> = (0..70).map(share).collect();
        let places: Vec<usize> = drawn(&shares).iter().map(|share| share.player.parse().unwrap()).collect();
        assert_eq!(places, (0..25).chain([30]).chain(46..70).collect::<Vec<_>>());
    }

    #[test]
    fn tier_tokens_stay_apart_when_they_are_shortened() {
        // Drawing registers the font.
        crate::clients::chart::draw(&raidbook_core::report::Chart::Fairness(Vec::new())).unwrap();
        let check = |canvas: &Canvas| {
            for class in ["Champion", "Defender", "Hero"] {
                let shown = canvas.shortened(&format!("Pauldrons of the Vanquished {class}"), 296)?;
                assert!(shown.starts_with("Pauldrons") && shown.contains('…') && shown.ends_with(class), "{shown}");
            }
            Ok(())
        };
        crate::clients::chart::png(1, check).unwrap();
    }
}
