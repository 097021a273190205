//! The escape at the end of a `safe` route, and what to learn if there is none.
//!
//! **Why the nogoods are sound.** Forgetting all but the last few cells of a route only opens cells. So if the
//! snake is trapped even then, it is trapped after any route that was on those cells no sooner.

use super::nogoods::Visit;
use super::stages::{StageId, Stages};
use crate::Escape;
use crate::puzzle::{Index, Opens, View};
use crate::solve::auto::Auto;
use crate::solve::budget::Budget;
use crate::solve::techniques::Techniques;
use crate::solve::{Stop, tuning};

pub(super) enum Ending {
    /// With its escape, if it needs one.
    Good(Option<Escape>),
    Fatal(Vec<Visit>),
}

pub(super) struct Endings<'a> {
    pub(super) puzzle: &'a View<'a>,
    pub(super) auto: &'a mut Auto,
    pub(super) techniques: Techniques,
}

impl Endings<'_> {
    /// For a route that has reached its goal, given as its cells from the head's on.
    pub(super) fn judge(
        &mut self,
        cells: &[Index],
        stage: StageId,
        stages: &Stages,
        budget: &mut Budget,
    ) -> Result<Ending, Stop> {
        let (puzzle, moves, meals) = (self.puzzle, cells.len() - 1, stages.meals(stage));
        if !puzzle.safe {
            return Ok(Ending::Good(None));
        }
        let (length, apples) = (puzzle.snake.len() + meals as usize, stages.apples_left(stage));
        let body: Vec<_> = cells[1..].iter().rev().chain(puzzle.snake).copied().take(length).collect();
        let timers: Vec<_> = puzzle.opens.iter().collect();
        let after = View {
            snake: &body,
            apples: &apples,
            opens: Opens::new(&timers, moves as u32),
            safe: false,
            ..puzzle.for_nearest()
        };
        if let Some(escape) = self.auto.escape(&after, self.techniques, budget)? {
            return Ok(Ending::Good(Some(escape)));
        }

        let first_body = puzzle.snake.iter().copied().zip((0..=puzzle.girth() + meals).rev());
        let closed: Vec<_> = timers.iter().copied().chain(first_body).collect();
        let mut blamed = moves.min(length);
        for kept in tuning::FATAL_ENDINGS.into_iter().take_while(|&kept| kept < moves.min(length)) {
            let mut ending = body[..kept].to_vec();
            ending.resize(length, body[kept - 1]);
            let relaxed = View { snake: &ending, opens: Opens::new(&closed, moves as u32), ..after };
            if self.auto.is_trapped(&relaxed, tuning::FATAL_ENDING_EFFORT, self.techniques, budget)? {
                blamed = kept;
                break;
            }
        }
        let visits = body[..blamed].iter().zip((1..=moves as u32).rev());
        Ok(Ending::Fatal(visits.map(|(&cell, since)| Visit { cell, since }).collect()))
    }
}
