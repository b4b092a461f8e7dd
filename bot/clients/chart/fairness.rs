//! A row for each player: their wins by kind, and their longest wait.

use super::{BLUE, Canvas, Drawn, FAINT, GREEN, HPos, INK, MARGIN, ORANGE, PAPER, PINK, RGBColor, STRIPE, WIDTH};
use raidbook_core::report::Share;
use std::cmp::Reverse;

/// A longer picture is shrunk until nobody can read it.
const MOST_ROWS: usize = 50;
const ROW: i32 = 38;
const HALF_BAR: i32 = 14;
const TOP: i32 = 104;
/// Where each column begins, and how wide its longest bar is.
const WINS: (i32, i32) = (220, 380);
const WAITS: (i32, i32) = (630, 130);
const KINDS: [(&str, RGBColor); 4] = [("SR", ORANGE), ("MS", BLUE), ("OS", GREEN), ("other", FAINT)];

pub(super) fn height(shares: &[Share]) -> i32 {
    TOP + ROW * (shares.len().min(MOST_ROWS) + footnotes(shares).count()) as i32 + MARGIN
}

fn footnotes(shares: &[Share]) -> impl Iterator<Item = String> {
    let more =
        (shares.len() > MOST_ROWS).then(|| format!("and {} more, who are in the list", shares.len() - MOST_ROWS));
    let earlier = shares.iter().any(|share| share.wait_began_earlier);
    more.into_iter().chain(earlier.then(|| "+ marks a wait that began before the ledger, and so is longer".to_owned()))
}

pub(super) fn draw(canvas: &Canvas, shares: &[Share]) -> Drawn {
    legend(canvas, shares)?;
    let most_wins = shares.iter().map(|share| share.wins.iter().sum()).fold(1, usize::max);
    let longest = shares.iter().filter_map(|share| Some(share.wait.as_ref()?.1)).fold(1, usize::max);
    let scaled = |value: usize, most: usize, width: i32| (value as f64 / most as f64 * f64::from(width)) as i32;
    let middle = |place: i32| TOP + ROW * place + ROW / 2;
    for (place, share) in (0..).zip(drawn(shares)) {
        let y = middle(place);
        if place % 2 == 0 {
            canvas.block((0, y - ROW / 2), (WIDTH, y + ROW / 2), STRIPE)?;
        }
        canvas.text(&canvas.shortened(&share.player, WINS.0 - MARGIN - 12)?, (MARGIN, y), HPos::Left, INK)?;
        let mut before = 0;
        for (wins, (_, colour)) in share.wins.into_iter().zip(KINDS).filter(|(wins, _)| *wins > 0) {
            let [from, to] = [before, before + wins].map(|wins| WINS.0 + scaled(wins, most_wins, WINS.1));
            bar(canvas, (from, to - 2), y, &wins.to_string(), colour)?;
            before += wins;
        }
        if before == 0 {
            canvas.text("none", (WINS.0, y), HPos::Left, FAINT)?;
        }
        if let Some((item, nights)) = &share.wait {
            let end = WAITS.0 + scaled(*nights, longest, WAITS.1);
            let nights = format!("{nights}{}", if share.wait_began_earlier { "+" } else { "" });
            let label = if bar(canvas, (WAITS.0, end), y, &nights, PINK)? {
                item.clone()
            } else {
                format!("{nights} · {item}")
            };
            canvas.text(&canvas.shortened(&label, WIDTH - end - MARGIN)?, (end + 10, y), HPos::Left, FAINT)?;
        }
    }
    for (place, footnote) in (shares.len().min(MOST_ROWS) as i32..).zip(footnotes(shares)) {
        canvas.text(&footnote, (MARGIN, middle(place)), HPos::Left, FAINT)?;
    }
    Ok(())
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
    let mut x = WINS.0;
    for (kind, (label, colour)) in KINDS.into_iter().enumerate() {
        if shares.iter().any(|share| share.wins[kind] > 0) {
            canvas.block((x, 64), (x + 20, 84), colour)?;
            canvas.text(label, (x + 28, 74), HPos::Left, FAINT)?;
            x += 52 + canvas.width_of(label)?;
        }
    }
    Ok(())
}

/// Draws a bar, with its number if that fits inside. Returns whether the number fitted.
fn bar(canvas: &Canvas, (from, to): (i32, i32), y: i32, number: &str, colour: RGBColor) -> Drawn<bool> {
    canvas.block((from, y - HALF_BAR), (to.max(from + 2), y + HALF_BAR), colour)?;
    let fits = canvas.width_of(number)? + 2 <= to - from;
    if fits {
        canvas.text(number, ((from + to) / 2, y), HPos::Center, PAPER)?;
    }
    Ok(fits)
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
