//! A puzzle after one turn of all its snakes. The [`Game`] says who eats and who dies. This file then moves the bodies, and
//! applies the [modes](Mode) that come last in the official rules.

use super::{Ending, Game, Mode, Opponent, YOU};
use crate::puzzle::Rules;
use crate::{Cell, Direction, Fault, Goal, MAX_RELEASE, Puzzle};

/// One snake after its move.
struct Moved {
    body: Vec<Cell>,
    health: Option<u32>,
    squad: Option<u32>,
    is_alive: bool,
}

impl Puzzle {
    /// The puzzle after your move and one of each opponent, with the game's ending if this is it. Opponents that die are
    /// left out. If you die, your snake stays where it was, and the cells round its head are closed.
    pub(crate) fn after_turn(&self, steps: &[Direction]) -> Result<(Self, Option<Ending>), Fault> {
        let snakes = 1 + self.opponents().len();
        if steps.len() != snakes {
            return Err(Fault::MovesForSnakes(snakes));
        }
        let mut game = Game::new(self);
        let cells: Vec<_> = (0..snakes).map(|snake| game.each_move(snake)[steps[snake] as usize]).collect();
        game.make_turn(&cells);
        let mut moved: Vec<_> = (0..snakes).map(|snake| self.moved(&game, snake)).collect();
        share_in_squads(&mut moved, self.rules);

        let is_rival = |snake: &&Moved| snake.squad != Some(Opponent::YOUR_SQUAD);
        let is_last_rival_gone =
            moved.iter().any(|snake| is_rival(&snake)) && !moved.iter().filter(is_rival).any(|snake| snake.is_alive);
        let ending = match (moved[YOU].is_alive, is_last_rival_gone) {
            (true, false) => None,
            (true, true) => Some(Ending::Win),
            (false, false) => Some(Ending::Loss),
            (false, true) => Some(Ending::Draw),
        };
        Ok((self.with_snakes(&game, moved, steps[YOU]), ending))
    }

    /// A snake's segments, without any that have left their cells, and how many those are.
    fn body_of(&self, snake: usize) -> (Vec<Cell>, usize) {
        let Some(opponent) = snake.checked_sub(1).map(|number| &self.opponents()[number]) else {
            return (self.snake().collect(), 0);
        };
        let (body, vacated) = opponent.body().split_at((opponent.body().len() - opponent.vacated_segments()).max(1));
        (body.to_vec(), vacated.len())
    }

    fn moved(&self, game: &Game, snake: usize) -> Moved {
        let (after, (mut body, vacated)) = (&game.snakes[snake], self.body_of(snake));
        if after.is_alive {
            let (head, grows) = (self.map.cell(after.head()), after.has_grown_from(body.len() + vacated));
            body.insert(0, head);
            let tail = body.pop().unwrap_or(head);
            let doubles = after.rules.doubles_tail() || tail == head;
            let (last, growth) =
                (if doubles { body[body.len() - 1] } else { tail }, if grows { self.growth() } else { 0 });
            body.extend(std::iter::repeat_n(last, growth as usize));
        }
        body.resize(body.len() + vacated, body[body.len() - 1]);
        let squad = if snake == YOU { Some(Opponent::YOUR_SQUAD) } else { self.opponents()[snake - 1].squad_number() };
        Moved { body, health: after.health, squad, is_alive: after.is_alive }
    }

    fn with_snakes(&self, game: &Game, mut moved: Vec<Moved>, step: Direction) -> Self {
        let (map, start) = (&self.map, self.view());
        let is_left = |&apple: &u32| game.has_apple(apple) && !self.rules.has(Mode::ClearApples);
        let apples = start.apples.iter().copied().filter(is_left).chain(start.later_apples().iter().copied());
        let faded = start.damage.iter().map(|&(cell, _)| (map.cell(cell), start.damage_after(1, cell)));
        let damage: Vec<_> = faded.chain(self.trails(&moved)).collect();
        let timed = self.own_opens().into_iter().filter(|&(_, release)| release > 1);
        let mut opens: Vec<_> = timed.map(|(cell, release)| (cell, release - 1)).collect();

        let you = moved.remove(YOU);
        let mut builder = self.to_builder().just_appeared(self.rules.goal == Goal::InOrder);
        if you.is_alive {
            builder = builder.snake(you.body).last_move(step).health(you.health).full_health(self.full_health());
        } else {
            let beside = Direction::ALL.into_iter().filter_map(|step| map.beside(self.head(), step, self.rules.wrap));
            opens.extend(beside.map(|cell| (cell, MAX_RELEASE)));
        }
        let living = moved.into_iter().zip(self.opponents()).filter(|(snake, _)| snake.is_alive);
        let opponents = living.map(|(mut snake, before)| {
            snake.body.truncate(MAX_RELEASE as usize);
            Opponent::new(snake.body).health(snake.health).squad(snake.squad).vacated(before.vacated_segments())
        });
        let builder = builder.apples(apples.map(|apple| map.cell(apple))).opens(opens).wide_damage(damage);
        builder.opponents(opponents).build().expect("a turn keeps a puzzle valid")
    }

    /// The damage that tails leave behind. A doubled tail leaves none, nor does one whose cell a head has taken.
    fn trails<'a>(&'a self, moved: &'a [Moved]) -> impl Iterator<Item = (Cell, i64)> + 'a {
        let bodies = (0..moved.len()).filter(|_| self.rules.has(Mode::Trails)).map(|snake| self.body_of(snake).0);
        bodies.filter_map(|body| {
            let (&tail, rest) = body.split_last()?;
            let is_taken = moved.iter().any(|snake| snake.is_alive && snake.body[0] == tail);
            (rest.last() != Some(&tail) && !is_taken)
                .then(|| (tail, i64::from(body.len() as u32) * i64::from(self.rules.fade)))
        })
    }
}

fn share_in_squads(snakes: &mut [Moved], rules: Rules) {
    for snake in 0..snakes.len() {
        let Some(squad) = snakes[snake].squad.filter(|_| snakes[snake].is_alive) else { continue };
        let mates = snakes.iter().filter(|mate| mate.squad == Some(squad));
        let (are_all_alive, living) = (mates.clone().all(|mate| mate.is_alive), mates.filter(|mate| mate.is_alive));
        let health = living.clone().filter_map(|mate| mate.health).max();
        let length = living.map(|mate| mate.body.len()).max().unwrap_or(0);
        let snake = &mut snakes[snake];
        if rules.has(Mode::SquadHealth) {
            snake.health = snake.health.and(health);
        }
        if rules.has(Mode::SquadLength) {
            snake.body.resize(length, snake.body[snake.body.len() - 1]);
        }
        snake.is_alive = are_all_alive || !rules.has(Mode::SquadElimination);
    }
}
