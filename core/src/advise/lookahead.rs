//! A search over the turns to come, one turn deeper each time, for as long as the budget lasts.
//!
//! It is minimax with alpha-beta pruning. In each turn you choose first, and the opponents then answer together, as if they
//! had seen your move and wanted only your death.
//!
//! **Why its endings are sound.** A line that wins against opponents who see your moves wins against any. For a loss, each
//! of your moves that could live is tried. With several opponents, those far off make only one move each, and none dies to
//! help another. That can hide a loss but not invent one. A win is then claimed only if it comes on the first turn, and
//! holds when every answer is tried.

use smallvec::{SmallVec, smallvec};

use super::facts::Lookahead;
use crate::puzzle::{Ending, Game, Index, SMALL_SIZE, Snake, YOU};
use crate::solve::{Budget, Field, Kernel};
use crate::{Limits, Puzzle, Stop};

/// It takes games of up to so many snakes, and looks up to so many turns ahead.
const MOST_SNAKES: usize = 16;
const MOST_TURNS: u32 = 50;

const TICKS_PER_MOVE: usize = 5;
const TICKS_PER_RACE: usize = 8;

/// What each way to end is worth. Each turn before it takes 1 from a win, and adds 1 to the others.
const WIN: i32 = 1_000_000;
const DRAW: i32 = -500_000;
const LOSS: i32 = -WIN;

// What a position is worth short of an end. The weights were chosen by seeded duels, in which their exact sizes mattered
// little.

/// For each cell that you reach first, and against each that a rival does. A hazard counts half.
const PER_CELL: i32 = 2;
/// For each segment that you have more than the longest rival, and for being longer at all.
const PER_SEGMENT: i32 = 6;
const FOR_LEADING: i32 = 12;
const MOST_LEAD: i32 = 1000;
const PER_RIVAL: i32 = -100;
/// Each move to the first apple that you reach first costs 1, up to this many, which is also the cost if there is none.
const FAR: i32 = 20;
/// For each point of health that you would have below `HUNGRY` on getting there.
const PER_HUNGER: i32 = -4;
const HUNGRY: i32 = 15;

pub(super) struct Search<'a> {
    game: Game<'a>,
    /// A bit for each cell.
    hazards: [u8; SMALL_SIZE / 8],
    /// For each snake and each cell of its head, the cell that was last best to move to. It is tried first.
    favourites: Vec<Index>,
    /// The turns that this round looks ahead, and that the last to be finished did.
    turns: u32,
    done: u32,
    /// Whether every move of every opponent is tried, fatal ones too.
    tries_all: bool,
}

/// A cell for each snake to move to.
type Cells = SmallVec<[Option<Index>; 4]>;

/// Whether a game is small enough to search, and has no squads, whose snakes would not all want your death.
pub(super) fn takes(puzzle: &Puzzle) -> bool {
    let opponents = puzzle.opponents();
    puzzle.map.is_small()
        && puzzle.growth() == 1
        && opponents.len() < MOST_SNAKES
        && opponents.iter().all(|snake| snake.squad_number().is_none())
}

pub(super) fn worth(ending: Ending) -> i32 {
    [LOSS, DRAW, WIN][ending as usize]
}

/// The score of a game that has not ended, if it is one that the search [`takes`].
pub(super) fn score(puzzle: &Puzzle) -> Option<i32> {
    takes(puzzle).then(|| Search::new(puzzle).score(&Kernel::default(), &mut Budget::new(&Limits::none())).ok())?
}

impl<'a> Search<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let (game, mut hazards) = (Game::new(puzzle), [0; _]);
        for (cell, _) in game.start().damage_now().filter(|&(_, damage)| damage > 0) {
            hazards[cell as usize / 8] |= 1 << (cell % 8);
        }
        Self {
            favourites: vec![0; game.snakes.len() * game.graph.size()],
            game,
            hazards,
            turns: 0,
            done: 0,
            tries_all: false,
        }
    }

    /// Looks further than before, up to `most_turns`. Each of your `first` moves is a cell, with what the last round that was
    /// finished has found about it.
    pub(super) fn deepen(
        &mut self,
        kernel: &Kernel,
        first: &mut [(Index, Option<Lookahead>)],
        most_turns: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // A draw may yet turn out to be a loss.
        let is_open =
            |(_, found): &(Index, Option<Lookahead>)| found.is_none_or(|found| found.ending != Some(Ending::Loss));
        let is_won =
            |(_, found): &(Index, Option<Lookahead>)| found.is_some_and(|found| found.ending == Some(Ending::Win));

        while self.done < most_turns.min(MOST_TURNS) && first.iter().any(is_open) && !first.iter().any(is_won) {
            self.turns = self.done + 1;
            let mut found: SmallVec<[_; 4]> = first.iter().map(|&(_, found)| found).collect();
            for (found, &(cell, _)) in found.iter_mut().zip(&*first).filter(|(_, one)| is_open(one)) {
                let mut cells: Cells = smallvec![None; self.game.snakes.len()];
                cells[YOU] = Some(cell);
                let score = self.answer(kernel, &mut cells, YOU + 1, [LOSS, WIN], budget)?;
                let is_win_sure =
                    self.is_duel() || score == WIN - 1 && self.wins_at_once(kernel, &mut cells, budget)?;
                *found = Some(self.verdict(score, is_win_sure));
            }
            first.iter_mut().zip(found).for_each(|(first, found)| first.1 = found);
            self.done += 1;
        }
        Ok(())
    }

    fn is_duel(&self) -> bool {
        self.game.snakes.len() == 2
    }

    fn wins_at_once(&mut self, kernel: &Kernel, cells: &mut Cells, budget: &mut Budget) -> Result<bool, Stop> {
        let turns = std::mem::replace(&mut self.turns, 1);
        self.tries_all = true;
        let score = self.answer(kernel, cells, YOU + 1, [WIN - 2, WIN], budget);
        (self.turns, self.tries_all) = (turns, false);
        Ok(score? == WIN - 1)
    }

    fn verdict(&self, score: i32, is_win_sure: bool) -> Lookahead {
        let ends = |ending, turns: i32| Lookahead { ending: Some(ending), turns: turns.unsigned_abs(), score };
        let is_near = |end: i32| score.abs_diff(end) <= MOST_TURNS;
        if is_near(WIN) && is_win_sure {
            ends(Ending::Win, WIN - score)
        } else if is_near(DRAW) && self.is_duel() {
            ends(Ending::Draw, score - DRAW)
        } else if is_near(LOSS) {
            ends(Ending::Loss, score - LOSS)
        } else {
            Lookahead { ending: None, turns: self.turns, score }
        }
    }

    /// The score of the position, if it is within the window. If not, it is some score beyond the same end.
    fn choose(&mut self, kernel: &Kernel, [mut low, high]: [i32; 2], budget: &mut Budget) -> Result<i32, Stop> {
        let (game, turns) = (&self.game, self.game.turns().cast_signed());
        let has_rival = game.snakes[YOU + 1..].iter().any(|snake| snake.is_alive);
        match (game.snakes[YOU].is_alive, has_rival) {
            (true, false) => return Ok(WIN - turns),
            (false, false) => return Ok(DRAW + turns),
            (false, true) => return Ok(LOSS + turns),
            (true, true) if game.turns() == self.turns => return self.score(kernel, budget),
            (true, true) => {}
        }
        let (mut cells, mut best): (Cells, _) = (smallvec![None; game.snakes.len()], LOSS);
        for cell in self.ordered_options(YOU) {
            cells[YOU] = cell;
            let score = self.answer(kernel, &mut cells, YOU + 1, [low, high], budget)?;
            if score > best {
                (best, low) = (score, low.max(score));
                self.prefer(YOU, cell);
            }
            if low >= high {
                break;
            }
        }
        Ok(best)
    }

    /// The same once the snakes before this one have chosen their `cells`.
    fn answer(
        &mut self,
        kernel: &Kernel,
        cells: &mut Cells,
        snake: usize,
        [low, mut high]: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Stop> {
        let Some(opponent) = self.game.snakes.get(snake) else {
            return self.after_turn(kernel, cells, [low, high], budget);
        };
        let tried = if opponent.is_alive && self.is_near(snake) { usize::MAX } else { 1 };
        let mut worst = WIN;
        for cell in self.ordered_options(snake).into_iter().take(tried) {
            cells[snake] = cell;
            let score = self.answer(kernel, cells, snake + 1, [low, high], budget)?;
            if score < worst {
                (worst, high) = (score, high.min(score));
                self.prefer(snake, cell);
            }
            if low >= high {
                break;
            }
        }
        Ok(worst)
    }

    fn after_turn(
        &mut self,
        kernel: &Kernel,
        cells: &Cells,
        window: [i32; 2],
        budget: &mut Budget,
    ) -> Result<i32, Stop> {
        budget.spend(TICKS_PER_MOVE * cells.len())?;
        self.game.make_turn(cells);
        let score = self.choose(kernel, window, budget);
        self.game.take_back();
        score
    }

    /// Whether each move of an opponent is tried: if it is the only one, or its head could meet yours in the turns left.
    fn is_near(&self, snake: usize) -> bool {
        let (game, start) = (&self.game, self.game.start());
        let [yours, theirs] = [YOU, snake].map(|snake| start.map.cell(game.snakes[snake].head()));
        self.is_duel()
            || self.tries_all
            || start.map.distance(yours, theirs, start.rules.wrap) <= 2 * (self.turns - game.turns()) as usize
    }

    /// A snake that is sure to die may still choose how, which decides whether its body and its head count on this turn.
    fn ordered_options(&self, snake: usize) -> Cells {
        let (game, head) = (&self.game, self.game.snakes[snake].head());
        if !game.snakes[snake].is_alive {
            return smallvec![None];
        }
        let mut cells: Cells = game.options(snake).into_iter().map(Some).collect();
        if cells.is_empty() || self.tries_all {
            cells = game.each_move(snake).into();
        }
        let favourite = Some(self.favourites[snake * game.graph.size() + head as usize]);
        if let Some(at) = cells.iter().position(|&cell| cell == favourite) {
            cells.swap(0, at);
        }
        cells
    }

    fn prefer(&mut self, snake: usize, cell: Option<Index>) {
        self.favourites[snake * self.game.graph.size() + self.game.snakes[snake].head() as usize] = cell.unwrap_or(0);
    }

    /// A guess at what a position is worth to you.
    fn score(&self, kernel: &Kernel, budget: &mut Budget) -> Result<i32, Stop> {
        let (game, you) = (&self.game, &self.game.snakes[YOU]);
        let rivals = game.snakes[YOU + 1..].iter().filter(|snake| snake.is_alive);
        let snakes: SmallVec<[_; 4]> = [you].into_iter().chain(rivals.clone()).map(Snake::tail_first).collect();
        let (map, wraps) = (game.start().map, game.start().rules.wrap);
        let apples = if game.clears_apples { &[0; SMALL_SIZE / 8] } else { &game.apples[..] };
        let race = kernel.race(&Field { map, wraps, snakes: &snakes, apples, hazards: &self.hazards });
        budget
            .spend(TICKS_PER_RACE + race.moves as usize + snakes.iter().map(|snake| snake.len() / 8).sum::<usize>())?;

        let longest = rivals.map(|snake| snake.length).max().unwrap_or(0);
        let lead = (you.length.cast_signed() - longest.cast_signed()).clamp(-MOST_LEAD, MOST_LEAD);
        let apple = race.first_apple.map_or(FAR, |moves| moves.min(FAR));
        let hunger = you.health.map_or(0, |health| (HUNGRY + apple).saturating_sub_unsigned(health).max(0));
        let for_room = PER_CELL * race.more_cells - PER_CELL / 2 * race.more_hazards;
        let for_strength = PER_SEGMENT * lead
            + FOR_LEADING * lead.signum()
            + PER_RIVAL * (snakes.len() as u32).saturating_sub(2).cast_signed();
        Ok(for_room + for_strength - apple + PER_HUNGER * hunger)
    }
}
