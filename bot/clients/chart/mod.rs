//! A report's chart as a PNG, tall and in large type so that it can be read on a phone.

mod attendance;
mod fairness;
mod rows;
mod scores;

use plotters::{
    coord::Shift,
    prelude::*,
    style::{
        register_font,
        text_anchor::{HPos, Pos, VPos},
    },
};
use raidbook_core::report::{Chart, File, Report};
use std::{error::Error, sync::Once};

const FONT: &str = "sans-serif";
const TYPE_SIZE: u32 = 26;
const WIDTH: i32 = 1080;
const MARGIN: i32 = 24;
/// Discord's dark theme, which most players use.
const PAPER: RGBColor = RGBColor(0x2b, 0x2d, 0x31);
const STRIPE: RGBColor = RGBColor(0x35, 0x37, 0x3c);
const INK: RGBColor = RGBColor(0xf2, 0xf3, 0xf5);
const FAINT: RGBColor = RGBColor(0xb5, 0xba, 0xc1);
/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const ORANGE: RGBColor = RGBColor(0xe6, 0x9f, 0x00);
const BLUE: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
const GREEN: RGBColor = RGBColor(0x00, 0x9e, 0x73);
const PINK: RGBColor = RGBColor(0xcc, 0x79, 0xa7);

type Drawn<T = ()> = Result<T, Box<dyn Error>>;

/// Draws a report's chart. The text says all that a chart does, so a chart that cannot be drawn is left out.
pub async fn of(report: &Report) -> Option<File> {
    let chart = report.chart.clone()?;
    tokio::task::spawn_blocking(move || draw(&chart)).await.ok()?
}

pub fn draw(chart: &Chart) -> Option<File> {
    static FONTS: Once = Once::new();
    // Without its font, drawing any text fails below.
    FONTS.call_once(|| _ = register_font(FONT, FontStyle::Normal, dejavu::sans_condensed::regular()));
    let (name, drawn) = match chart {
        Chart::Fairness(shares) => {
            ("fairness.png", png(fairness::rows(shares).height(), |canvas| fairness::draw(canvas, shares)))
        }
        Chart::Attendance { title, players } => (
            "attendance.png",
            png(attendance::rows(players).height(), |canvas| attendance::draw(canvas, title, players)),
        ),
        Chart::Scores { keys, tiers } => ("score.png", png(scores::HEIGHT, |canvas| scores::draw(canvas, keys, tiers))),
    };
    let bytes = drawn.inspect_err(|error| tracing::error!("{name} could not be drawn: {error}")).ok()?;
    Some(File { name: name.to_owned(), bytes })
}

fn png(height: i32, draw: impl FnOnce(&Canvas) -> Drawn) -> Drawn<Vec<u8>> {
    let (width, height) = (u32::try_from(WIDTH)?, u32::try_from(height)?);
    let mut pixels = vec![0; usize::try_from(width * height * 3)?];
    {
        let canvas = Canvas(BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area());
        canvas.0.fill(&PAPER)?;
        draw(&canvas)?;
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}

/// Positions are pixels from the top left.
struct Canvas<'a>(DrawingArea<BitMapBackend<'a>, Shift>);

impl Canvas<'_> {
    fn block(&self, from: (i32, i32), to: (i32, i32), colour: RGBColor) -> Drawn {
        Ok(self.0.draw(&Rectangle::new([from, to], colour.filled()))?)
    }

    /// Draws text whose line is vertically centred on `at`.
    fn text(&self, text: &str, at: (i32, i32), side: HPos, colour: RGBColor) -> Drawn {
        let style = (FONT, TYPE_SIZE).into_font().color(&colour).pos(Pos::new(side, VPos::Top));
        Ok(self.0.draw_text(text, &style, (at.0, at.1 - TYPE_SIZE.cast_signed() / 4))?)
    }

    fn width_of(&self, text: &str) -> Drawn<i32> {
        Ok(self.0.estimate_text_size(text, &(FONT, TYPE_SIZE).into_font().into())?.0.try_into()?)
    }

    /// Shortens a text in the middle, since tier tokens differ only in their first and last words.
    fn shortened(&self, text: &str, room: i32) -> Drawn<String> {
        let mut kept: Vec<char> = text.chars().collect();
        let mut shown = text.to_owned();
        while self.width_of(&shown)? > room && !kept.is_empty() {
            kept.remove(kept.len() / 2);
            let (start, end) = kept.split_at(kept.len().div_ceil(2));
            shown = format!("{}…{}", String::from_iter(start).trim_end(), String::from_iter(end).trim_start());
        }
        Ok(shown)
    }
}
