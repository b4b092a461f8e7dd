//! The tags, groups and templates that a member can use, and the server's rating settings.

use super::{Context, LazyAnswer, phrases::rating_settings};
use crate::{
    pugs::directory::{Labelled, is_same_label},
    report::{Command, Line, Report, Span, Tone, say, strong},
    request::pugs::Query,
};
use std::collections::BTreeMap;

pub(super) fn answer<'a>(context: Context<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    matches!(query, Query::Saved).then(|| LazyAnswer::new(move || Ok(context.saved())))
}

impl Context<'_> {
    fn saved(self) -> Report {
        let owner = self.asker.owner;
        let mut report = Report::new("Groups, templates and tags", Tone::Plain);
        report.summary.push(rating_settings(self.directory.rater.settings));
        let group = |Labelled { name, value, owner: author }: Labelled<String>| {
            let by = author
                .filter(|author| *author != owner)
                .map(|author| format!(" · from {}", self.pool.name_of(author, None)));
            [say![strong(name), by], say![Span::Detail, if value.is_empty() { "everybody".to_owned() } else { value }]]
        };
        report.section("Saved groups", self.pool.groups(owner).into_iter().flat_map(group));
        let templates = self.pool.templates(owner).into_iter().flat_map(|Labelled { name, value, .. }| {
            [say![strong(name), value.key.map(|key| format!(" · for {key}"))], say![Span::Detail, value.text]]
        });
        report.section("Templates", templates);
        report.section("Tags", self.tags_in_use());
        report.notes = vec![
            say![
                "A filter also knows tags that I work out, such as role:tank, tier:great, ilvl 290+ and existing_friend."
            ],
            say![Command::PugTemplate, " saves a template of your own."],
        ];
        report
    }

    fn tags_in_use(self) -> Vec<Line> {
        let mut tags: Vec<(String, String)> =
            self.pool.categories(self.asker.owner).into_iter().map(|tag| (tag.name, tag.value)).collect();
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        for person in &self.directory.people {
            let theirs: BTreeMap<String, &String> =
                person.tags.iter().map(|(tag, _)| (tag.to_lowercase(), tag)).collect();
            for (key, tag) in theirs {
                if !uses.contains_key(&key) && !tags.iter().any(|(defined, _)| is_same_label(defined, tag)) {
                    tags.push((tag.clone(), "Custom".to_owned()));
                }
                *uses.entry(key).or_default() += 1;
            }
        }
        let mut by_category: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (tag, category) in tags {
            let used = uses.get(&tag.to_lowercase()).map(|uses| format!(" ({uses})")).unwrap_or_default();
            by_category.entry(category).or_default().push(tag + &used);
        }
        by_category.into_iter().map(|(category, tags)| say![strong(category), ": ", tags.join(", ")]).collect()
    }
}
