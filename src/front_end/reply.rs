//! Judging what a solution prints: an answer as its judge writes it, a route, or both.

use crate::format::{Format, counted};
use crate::request::{Judgement, Request, RequestError, Session, Verdict};
use crate::{Outcome, ParseRouteError, Puzzle, Route};

/// What is said of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The moves or -1; for `kattis`, 1 or 0.
    pub number: Option<i64>,
    /// It is empty if none is given.
    pub route: Route,
}

/// Text that is not one reply for each board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// Something after the number is not a move.
    #[error(transparent)]
    Route(#[from] ParseRouteError),
    /// A case lacks its label, or has another's.
    #[error("the answer to case {0} should start with `Case {0}:`")]
    Label(usize),
    /// There are more answers than this many boards.
    #[error("there are more answers than the {}", counted(*.0, "case"))]
    Surplus(usize),
    /// The answer to this case has no number.
    #[error("the answer to case {0} has no number")]
    NoNumber(usize),
    /// A word of this case is not written as a judge wants it.
    #[error("the answer to case {0} should be a number in plain digits, and any route one word of U, R, D and L")]
    NotPlain(usize),
}

impl Reply {
    /// Reads what the command's `--route` prints for so many boards. For one board, a route alone will do.
    ///
    /// # Errors
    /// If the text is anything else.
    pub fn read_loosely(text: &str, format: Format, boards: usize) -> Result<Vec<Self>, ReplyError> {
        if boards == 1 && !text.trim_start().starts_with("Case") {
            return Ok(vec![Self::parse(text)?]);
        }
        Self::read_each(text, format, boards, |words, _| Ok(Self::parse(&words.join(" "))?))
    }

    /// The same, but as a judge would: each needs its number in plain digits, any route in capitals, and for `holedox`
    /// its label.
    ///
    /// # Errors
    /// If the text is anything else.
    pub fn read(text: &str, format: Format, boards: usize) -> Result<Vec<Self>, ReplyError> {
        Self::read_each(text, format, boards, |words, case| {
            let reply = Self::parse(&words.join(" "))?;
            let plain = reply.number.iter().map(i64::to_string).chain([reply.route.to_string()]);
            let is_plain = plain.filter(|word| !word.is_empty()).eq(words.iter().copied());
            if is_plain { Ok(reply) } else { Err(ReplyError::NotPlain(case)) }
        })
    }

    /// Gives `parse` the words and the number of each case.
    fn read_each(
        text: &str,
        format: Format,
        boards: usize,
        parse: impl Fn(&[&str], usize) -> Result<Self, ReplyError>,
    ) -> Result<Vec<Self>, ReplyError> {
        let (mut words, mut replies) = (text.split_ascii_whitespace().peekable(), Vec::new());
        for case in 1..=boards {
            if format == Format::Holedox && (words.next(), words.next()) != (Some("Case"), Some(&format!("{case}:"))) {
                return Err(ReplyError::Label(case));
            }
            let own: Vec<_> = std::iter::from_fn(|| words.next_if(|&word| word != "Case")).collect();
            replies.push(
                Some(parse(&own, case)?).filter(|reply| reply.number.is_some()).ok_or(ReplyError::NoNumber(case))?,
            );
        }
        words.next().map_or(Ok(replies), |_| Err(ReplyError::Surplus(boards)))
    }

    fn parse(text: &str) -> Result<Self, ParseRouteError> {
        // Of `feasible 12..20`, the last number is the route's.
        let text = text.trim_start();
        let text = text.strip_prefix("feasible").and_then(|bounds| Some(bounds.split_once("..")?.1)).unwrap_or(text);
        let route = text.strip_prefix('-').unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit());
        match &text[..text.len() - route.len()] {
            "" | "-" => Ok(Self { number: None, route: text.parse()? }),
            number => Ok(Self { number: Some(number.parse().unwrap_or(i64::MAX)), route: route.parse()? }),
        }
    }
}

/// What [`Session::rule_on`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Ruling {
    /// The number is right, and so is the route if the judge takes any.
    Right { best: Outcome },
    /// The number, which came with no route, is not that of the `best`.
    Wrong { best: Outcome },
    /// A limit left the solver with no more than `best`, which does not settle whether the number is right.
    Undecided { best: Outcome },
    /// The number that is `claimed` does not fit a route of so many `moves`.
    Miscounted { claimed: i64, moves: usize },
    /// The route has been replayed, and held against the best.
    Route(Judgement),
}

impl Ruling {
    /// Whether a judge would accept the reply, if that is known.
    #[must_use]
    pub fn accepts(&self) -> Option<bool> {
        match self {
            Self::Right { .. } | Self::Route(Judgement { verdict: Verdict::Optimal, .. }) => Some(true),
            Self::Undecided { .. }
            | Self::Route(Judgement {
                verdict: Verdict::SafetyUndecided { .. } | Verdict::LengthUndecided { .. },
                ..
            }) => None,
            Self::Wrong { .. } | Self::Miscounted { .. } | Self::Route(_) => Some(false),
        }
    }
}

impl Session {
    /// Holds a reply against its route and the best, as the format's judge would. Unless it `needs_route`, a number
    /// alone will do.
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn rule_on(
        &mut self,
        reply: &Reply,
        puzzle: &Puzzle,
        format: Format,
        needs_route: bool,
    ) -> Result<Ruling, RequestError> {
        let (moves, no_route, number_for) =
            (reply.route.len(), format.number(None), |moves| format.number(Some(moves)));
        match reply.number {
            Some(claimed) if moves == 0 && (claimed == no_route || !needs_route) => {
                let best = self.task(puzzle).outcome(&puzzle.view())?;
                let is_possible = match (claimed == no_route, best.lower_bound(), best.moves()) {
                    (true, _, found) => found.is_none(),
                    (false, None, _) => false,
                    (false, Some(fewest), found) => {
                        (number_for(fewest)..=number_for(found.unwrap_or(usize::MAX))).contains(&claimed)
                    }
                };
                Ok(match (is_possible, best.is_decided()) {
                    (false, _) => Ruling::Wrong { best },
                    (true, true) => Ruling::Right { best },
                    (true, false) => Ruling::Undecided { best },
                })
            }
            Some(claimed) if claimed == number_for(moves) && !format.counts_moves() => {
                Ok(match self.check(Request::new(puzzle), &reply.route)? {
                    Judgement { verdict: Verdict::Longer { best } | Verdict::LengthUndecided { best }, .. } => {
                        Ruling::Right { best }
                    }
                    judgement => Ruling::Route(judgement),
                })
            }
            Some(claimed) if usize::try_from(claimed) != Ok(moves) => Ok(Ruling::Miscounted { claimed, moves }),
            _ => Ok(Ruling::Route(self.check(Request::new(puzzle), &reply.route)?)),
        }
    }
}
