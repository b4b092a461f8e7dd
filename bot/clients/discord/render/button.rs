//! Buttons, and the ids by which they find their stored reply again.

use super::{BUTTON_LABEL, BUTTONS_IN_A_ROW, shortened};
use raidbook_core::{
    Change, pugs,
    report::{Next, Offer},
};
use serde_json::{Value, json};

#[derive(Debug, PartialEq, Eq)]
pub struct Button<'a> {
    pub reply: &'a str,
    pub press: Press,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Press {
    Page(usize),
    Offer(usize),
    /// An offer whose outcome takes the place of the message that made it.
    Confirm(usize),
    Details,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Main = 1,
    Plain = 2,
    Danger = 4,
}

impl<'a> Button<'a> {
    /// Posted messages hold these ids for good, so their form is fixed.
    fn id(&self) -> String {
        let (kind, number) = match self.press {
            Press::Page(page) => ("page", page),
            Press::Offer(place) => ("offer", place),
            Press::Confirm(place) => ("confirm", place),
            Press::Details => ("details", 0),
        };
        format!("{}:{kind}:{number}", self.reply)
    }

    pub fn parse(id: &'a str) -> Option<Self> {
        let mut pieces = id.split(':');
        let (reply, kind, number) = (pieces.next()?, pieces.next()?, pieces.next()?.parse().ok()?);
        let press = match kind {
            "page" => Press::Page(number),
            "offer" => Press::Offer(number),
            "confirm" => Press::Confirm(number),
            "details" => Press::Details,
            _ => return None,
        };
        reply.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(Self { reply, press })
    }
}

pub(super) fn json(button: Button, label: &str, style: Style) -> Value {
    json!({ "type": 2, "style": style as u8, "label": shortened(label, BUTTON_LABEL), "custom_id": button.id() })
}

/// `first` is the first offer's place among all of its report's.
pub(super) fn of_offers<'a>(reply: &'a str, offers: &'a [Offer], first: usize) -> impl Iterator<Item = Value> + 'a {
    offers.iter().zip(first..).map(move |(offer, place)| {
        let (press, style) = match &offer.next {
            next if next.is_confirmation() => (Press::Confirm(place), Style::Danger),
            // Picking whom to invite redraws the list in place.
            Next::Pugs(pugs::Request::Ask(pugs::Query::Invite(_))) => (Press::Confirm(place), Style::Plain),
            Next::Change(Change::Close { .. }) | Next::Claim(_) => (Press::Offer(place), Style::Main),
            _ => (Press::Offer(place), Style::Plain),
        };
        json(Button { reply, press }, &offer.label, style)
    })
}

pub(super) fn rows(buttons: impl Iterator<Item = Value>) -> impl Iterator<Item = Value> {
    let buttons: Vec<Value> = buttons.collect();
    let rows: Vec<Value> =
        buttons.chunks(BUTTONS_IN_A_ROW).map(|row| json!({ "type": 1, "components": row })).collect();
    rows.into_iter()
}

/// Both ends stay in place, greyed out, so that a thumb resting on Next never lands on another.
pub(super) fn paging(reply: &str, page: usize, pages: usize) -> impl Iterator<Item = Value> {
    let turn = |label: &str, to: Option<usize>| {
        let mut button = json(Button { reply, press: Press::Page(to.unwrap_or(page)) }, label, Style::Plain);
        button["disabled"] = json!(to.is_none());
        button
    };
    [turn("Previous", page.checked_sub(1)), turn("Next", Some(page + 1).filter(|next| *next < pages))].into_iter()
}
