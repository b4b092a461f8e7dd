//! The requests that the bot has made, the rate limits on them, and the faults that stories arrange for answers.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::refusal::Refusal;
use super::rest::Outcome;
use super::{Fault, State};

pub type Headers = Vec<(&'static str, String)>;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    /// What follows `/api/v10/`.
    pub path: String,
    pub user_agent: String,
    pub was_limited: bool,
    #[allow(dead_code, reason = "only the benchmarks may time anything")]
    pub at: Instant,
}

#[derive(Default)]
pub struct Traffic {
    pub(super) requests: Vec<Request>,
    /// For the request in hand.
    pub(super) headers: Headers,
    /// Once the bot has missed the answer to a response, it cannot know that a repeat is a second one.
    pub(super) has_lost_an_answer: bool,
    limited_until: Option<Instant>,
    allowances: BTreeMap<u64, Allowance>,
    answer_faults: VecDeque<Fault>,
}

struct Allowance {
    limit: u32,
    window: Duration,
    remaining: u32,
    resets: Instant,
}

impl State {
    /// Every request so far, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        self.traffic.requests.clone()
    }

    /// Allows only so many posts and edits in each window, and says so in each answer's headers.
    pub fn allow(&mut self, channel: u64, limit: u32, window: Duration) {
        self.traffic.allowances.insert(channel, Allowance { limit, window, remaining: 0, resets: Instant::now() });
    }

    /// Spoils the next requests that bring an interaction a message. Deferrals are spared.
    pub fn fail_answers(&mut self, faults: &[Fault]) {
        self.traffic.answer_faults = faults.iter().copied().collect();
    }

    pub(super) fn attempt_answer(&mut self, act: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let fault = self.traffic.answer_faults.pop_front();
        self.traffic.has_lost_an_answer |= matches!(fault, Some(Fault::LostReply));
        self.meet(fault, act)
    }

    pub(super) fn limit_globally(&mut self, wait: Duration) -> Refusal {
        self.traffic.limited_until = Some(Instant::now() + wait);
        Refusal::GloballyLimited(wait)
    }

    pub(super) fn check_global_limit(&self) -> Result<(), Refusal> {
        let left = self.traffic.limited_until.and_then(|until| until.checked_duration_since(Instant::now()));
        left.map_or(Ok(()), |left| Err(Refusal::GloballyLimited(left)))
    }

    pub(super) fn use_allowance(&mut self, channel: u64) -> Result<(), Refusal> {
        let Some(allowance) = self.traffic.allowances.get_mut(&channel) else { return Ok(()) };
        let now = Instant::now();
        if now >= allowance.resets {
            (allowance.remaining, allowance.resets) = (allowance.limit, now + allowance.window);
        }
        let left = allowance.resets - now;
        allowance.remaining = allowance.remaining.checked_sub(1).ok_or(Refusal::RateLimited(left))?;
        self.traffic.headers = vec![
            ("x-ratelimit-limit", allowance.limit.to_string()),
            ("x-ratelimit-remaining", allowance.remaining.to_string()),
            ("x-ratelimit-reset-after", format!("{:.3}", left.as_secs_f64() + 0.001)),
            ("x-ratelimit-bucket", "messages".into()),
        ];
        Ok(())
    }
}
