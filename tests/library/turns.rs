//! Turns of several snakes, and the lookahead over them, are held against a referee that follows the stages of the
//! official rules of Battlesnake on plain lists.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::advise::{Advisor, Ending, Mode, Opponent};
use snakepath::{Cell, Direction, Limits, Map, Pieces, Position, Puzzle, Solver, format};

#[derive(Clone, Debug)]
struct Snake {
    body: Vec<Cell>,
    health: i32,
    is_alive: bool,
    squad: Option<u32>,
}

#[derive(Clone, Debug)]
struct Referee {
    rows: usize,
    columns: usize,
    wrap: bool,
    /// The first is yours.
    snakes: Vec<Snake>,
    food: Vec<Cell>,
    hazards: Vec<(Cell, i32)>,
    modes: Vec<Mode>,
}

/// The damage of one hazard in snail mode.
const SLIME: i32 = 14;

impl Referee {
    fn random(rng: &mut ChaCha8Rng, snakes: usize, longest_side: usize) -> Self {
        let [rows, columns] = [(); 2].map(|()| rng.random_range(3..=longest_side));
        let (wrap, food, hazards) = (rng.random_bool(0.3), Vec::new(), Vec::new());
        let mut game = Self { rows, columns, wrap, snakes: Vec::new(), food, hazards, modes: Vec::new() };
        let mut free: Vec<Cell> = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).collect();
        for _ in 0..rng.random_range(0..4) {
            game.hazards
                .push((free.swap_remove(rng.random_range(0..free.len())), *[-20, 14, 100].choose(rng).unwrap()));
        }
        free.extend(game.hazards.iter().map(|&(cell, _)| cell));
        for left in (0..snakes).rev() {
            let mut body = vec![free.swap_remove(rng.random_range(0..free.len()))];
            for _ in 0..rng.random_range(0..7).min(free.len() - left) {
                let beside = Direction::ALL.map(|step| game.beside(body[body.len() - 1], step));
                let next = (0..free.len()).filter(|&at| beside.contains(&Some(free[at]))).choose(rng);
                body.extend(next.map(|at| free.swap_remove(at)));
            }
            body.extend(vec![body[body.len() - 1]; *[0, 0, 1, 2].choose(rng).unwrap()]);
            game.snakes.push(Snake {
                body,
                health: *[1, 2, 3, 16, 100, 100, 100].choose(rng).unwrap(),
                is_alive: true,
                squad: (game.snakes.is_empty()).then_some(0),
            });
        }
        game.food = free.into_iter().filter(|_| rng.random_bool(0.2)).collect();
        game
    }

    /// The same game as constrictor, in snail mode, with squads, or as it is.
    fn in_any_mode(mut self, rng: &mut ChaCha8Rng) -> Self {
        match rng.random_range(0..4) {
            0 => self.modes = vec![Mode::ClearApples],
            1 => {
                self.modes = vec![Mode::Trails];
                self.hazards.iter_mut().for_each(|hazard| hazard.1 = SLIME * rng.random_range(1..9));
            }
            2 => {
                self.modes = Mode::ALL[2..].iter().copied().filter(|_| rng.random_bool(0.5)).collect();
                self.snakes[1..].iter_mut().for_each(|snake| snake.squad = Some(rng.random_range(0..2)));
            }
            _ => {}
        }
        self
    }

    fn beside(&self, (row, column): Cell, step: Direction) -> Option<Cell> {
        let (row, column) = (
            row + self.rows + [0, 1, 2, 1][step as usize] - 1,
            column + self.columns + [1, 2, 1, 0][step as usize] - 1,
        );
        (self.wrap || row / self.rows == 1 && column / self.columns == 1)
            .then_some((row % self.rows, column % self.columns))
    }

    fn after(&self, moves: &[Direction]) -> Self {
        let mut next = self.clone();
        for (snake, &step) in next.snakes.iter_mut().zip(moves).filter(|(snake, _)| snake.is_alive) {
            let Some(head) = self.beside(snake.body[0], step) else {
                snake.is_alive = false;
                continue;
            };
            snake.body.insert(0, head);
            snake.body.pop();
            snake.health -= 1;
            if self.food.contains(&head) {
                snake.body.extend((!self.modes.contains(&Mode::ClearApples)).then(|| snake.body[snake.body.len() - 1]));
                snake.health = 100;
                next.food.retain(|&food| food != head);
            } else if let Some((_, damage)) = self.hazards.iter().find(|&&(cell, _)| cell == head) {
                snake.health = (snake.health - damage).min(100);
            }
            snake.is_alive = snake.health > 0;
        }
        let present = next.snakes.clone();
        for (number, snake) in next.snakes.iter_mut().enumerate() {
            for (other_number, other) in present.iter().enumerate().filter(|(_, other)| other.is_alive) {
                let loses =
                    other_number != number && other.body[0] == snake.body[0] && snake.body.len() <= other.body.len();
                // The only segment of a snake that has just eaten is doubled under its head.
                let body = other.body[1..].iter().skip_while(|&&cell| other.body.len() == 2 && cell == other.body[0]);
                let are_mates = other_number != number && snake.squad.is_some() && snake.squad == other.squad;
                let crosses = are_mates && self.modes.contains(&Mode::SquadCrossing);
                snake.is_alive &= !loses && (crosses || body.into_iter().all(|&cell| cell != snake.body[0]));
            }
        }
        next.end_turn(self);
        next
    }

    fn end_turn(&mut self, before: &Self) {
        let (moved, has) = (self.snakes.clone(), |mode| before.modes.contains(&mode));
        for snake in self.snakes.iter_mut().filter(|snake| snake.is_alive && snake.squad.is_some()) {
            for mate in &moved {
                if mate.squad == snake.squad && mate.is_alive {
                    snake.health = snake.health.max(if has(Mode::SquadHealth) { mate.health } else { 0 });
                    while has(Mode::SquadLength) && snake.body.len() < mate.body.len() {
                        snake.body.push(snake.body[snake.body.len() - 1]);
                    }
                } else if mate.squad == snake.squad && has(Mode::SquadElimination) {
                    snake.is_alive = false;
                }
            }
        }
        self.food.retain(|_| !has(Mode::ClearApples));
        if has(Mode::Trails) {
            self.hazards.iter_mut().for_each(|hazard| hazard.1 -= SLIME);
            for body in before.snakes.iter().map(|snake| &snake.body) {
                let tail = body[body.len() - 1];
                let is_taken = self.snakes.iter().any(|snake| snake.is_alive && snake.body[0] == tail);
                if !is_taken && !body.ends_with(&[tail, tail]) {
                    let old =
                        self.hazards.extract_if(.., |hazard| hazard.0 == tail).map(|hazard| hazard.1).sum::<i32>();
                    self.hazards.push((tail, old + SLIME * i32::try_from(body.len()).unwrap()));
                }
            }
            self.hazards.retain(|hazard| hazard.1 > 0);
        }
    }

    fn puzzle(&self) -> Puzzle {
        let opponent =
            |snake: &Snake| Opponent::new(snake.body.clone()).health(snake.health.cast_unsigned()).squad(snake.squad);
        let builder = Puzzle::builder(Map::empty(self.rows, self.columns).unwrap()).snake(self.snakes[0].body.clone());
        let builder = builder.apples(self.food.clone()).damage(self.hazards.clone()).wrap(self.wrap).battlesnake(true);
        let builder = builder.opponents(self.snakes[1..].iter().filter(|snake| snake.is_alive).map(opponent));
        let builder = builder.modes(self.modes.clone()).fade(if self.modes == [Mode::Trails] {
            SLIME.cast_unsigned()
        } else {
            0
        });
        builder.health(self.snakes[0].health.cast_unsigned()).build().unwrap()
    }

    /// The end that opponents who see each move can hold you to within so many turns, after your `first`: 0 for a loss, 1
    /// for a draw, 2 for none and 3 for a win. Every move of every snake is tried.
    fn worst_after(&self, first: Direction, turns: u32) -> u8 {
        let worth = |answers: usize| {
            let answer = |opponent: usize| Direction::ALL[answers >> (2 * opponent) & 3];
            let next =
                self.after(&[first].into_iter().chain((0..self.snakes.len() - 1).map(answer)).collect::<Vec<_>>());
            match (next.snakes[0].is_alive, next.snakes[1..].iter().any(|snake| snake.is_alive)) {
                (false, has_rival) => u8::from(!has_rival),
                (true, false) => 3,
                (true, true) if turns == 1 => 2,
                (true, true) => Direction::ALL.into_iter().map(|step| next.worst_after(step, turns - 1)).max().unwrap(),
            }
        };
        (0..1 << (2 * (self.snakes.len() - 1))).map(worth).min().unwrap()
    }
}

#[test]
fn turns_and_their_undoing_match_the_referees() {
    let (mut rng, mut turns, mut endings) = (ChaCha8Rng::seed_from_u64(1), 0, [0; 3]);
    while turns < 100_000 {
        let snakes = rng.random_range(2..=4);
        let mut line = vec![Referee::random(&mut rng, snakes, 7).in_any_mode(&mut rng)];
        let mut position = Position::new(&line[0].puzzle());
        while let Some(now) = line.last().filter(|_| line.len() < 30 && position.ending().is_none()) {
            // The best of three tries, so that games last.
            let tries = [(); 3]
                .map(|()| now.snakes.iter().map(|_| *Direction::ALL.choose(&mut rng).unwrap()).collect::<Vec<_>>());
            let alive = |game: &Referee| game.snakes.iter().filter(|snake| snake.is_alive).count();
            let moves = tries.iter().max_by_key(|moves| alive(&now.after(moves))).unwrap();
            let (mut next, options, ending) =
                (now.after(moves), position.turn_moves(), position.make_turn(moves).unwrap());
            for (options, step) in options.iter().zip(moves) {
                assert!(alive(&next) < alive(now) || options.contains(step), "{moves:?} on {now:?}");
            }
            let has_rival = |game: &Referee| game.snakes.iter().any(|snake| snake.is_alive && snake.squad != Some(0));
            let truth = match (next.snakes[0].is_alive, has_rival(now) && !has_rival(&next)) {
                (true, has_won) => has_won.then_some(Ending::Win),
                (false, is_last) => Some(if is_last { Ending::Draw } else { Ending::Loss }),
            };
            assert_eq!(ending, truth, "{moves:?} on {now:?}");
            if next.snakes[0].is_alive {
                assert_eq!(position.to_puzzle(), next.puzzle(), "{moves:?} on {now:?}");
            } else {
                assert_eq!((position.legal_moves().count(), position.make_turn(moves).is_err()), (0, true));
            }
            ending.inspect(|&ending| endings[ending as usize] += 1);
            turns += 1;
            if rng.random_bool(0.2) {
                assert_eq!((position.take_back(), position.to_puzzle()), (Some(moves[0]), now.puzzle()));
            } else {
                next.snakes.retain(|snake| snake.is_alive);
                line.push(next);
            }
        }
    }
    assert!(endings.iter().all(|&count| count > 500), "too few endings: {endings:?}");
}

#[test]
fn opponents_last_through_json_lists_and_moves_of_one_snake() {
    let (mut rng, mut solver) = (ChaCha8Rng::seed_from_u64(3), Solver::new());
    for _ in 0..2000 {
        let puzzle = Referee::random(&mut rng, 3, 6).in_any_mode(&mut rng).puzzle();
        assert_eq!(format::parse(puzzle.to_json()).unwrap(), puzzle);
        let (snake, apples, damage): (Vec<_>, Vec<_>, Vec<_>) =
            (puzzle.snake().collect(), puzzle.apples().collect(), puzzle.damage().collect());
        let pieces =
            Pieces::new(&snake).apples(&apples).damage(&damage).health(puzzle.health()).opponents(puzzle.opponents());
        assert_eq!(
            solver.solve_pieces(&puzzle, pieces, &Limits::none()).unwrap().moves(),
            snakepath::solve(&puzzle).moves()
        );

        let (mut position, mut after) = (Position::new(&puzzle), puzzle.clone());
        while let Some(step) = position.legal_moves().choose(&mut rng).filter(|_| position.moves().len() < 4) {
            position.make_move(step).unwrap();
            after = puzzle.after_moves(&position.moves().collect::<Vec<_>>()).unwrap();
            assert_eq!(position.opponents(), after.opponents());
        }
        assert!(after.opponents().iter().map(Opponent::body).eq(puzzle.opponents().iter().map(Opponent::body)));
        assert_eq!(format::parse(after.to_json()).unwrap(), after);
        let before_turn = position.to_puzzle();
        position.make_turn(&[Direction::Up; 3]).unwrap();
        position.take_back();
        assert_eq!(position.to_puzzle(), before_turn);
        while position.take_back().is_some() {}
        assert_eq!(position.to_puzzle(), puzzle);
    }
}

#[test]
fn each_ending_is_forced_in_just_so_many_turns_and_a_duel_has_no_other() {
    let (mut rng, mut advisor, mut endings) = (ChaCha8Rng::seed_from_u64(2), Advisor::new(), [0; 4]);
    for number in 0..10_000 {
        let (snakes, horizon) = if number % 3 == 0 { (3, 2) } else { (2, 3) };
        let referee = Referee::random(&mut rng, snakes, 5);

        advisor.set_horizon(horizon);
        let moves = advisor.moves(&referee.puzzle(), &[], &Limits::none()).unwrap();
        let best = moves.best().and_then(|best| moves.get(best)?.lookahead?.ending);
        let can_win = best == Some(Ending::Win);
        for (step, found) in moves.iter().map(|(step, facts)| (step, facts.lookahead.unwrap())) {
            let worth = found.ending.map_or(2, |ending| [0, 1, 3][ending as usize]);
            if found.ending == Some(Ending::Draw) {
                // A win for another move ends the search before the horizon.
                let truth = referee.worst_after(step, horizon);
                assert!(truth == 1 || truth == 0 && can_win, "{step}: {found:?} on {referee:?}");
            } else if found.ending.is_some() || snakes == 2 {
                assert_eq!(referee.worst_after(step, found.turns), worth, "{step}: {found:?} on {referee:?}");
            }
            if found.ending == Some(Ending::Win) {
                assert!(found.turns == 1 || referee.worst_after(step, found.turns - 1) < 3, "{step} on {referee:?}");
                assert!(can_win, "{referee:?}");
            }
            endings[usize::from(worth)] += 1;
        }
    }
    assert!(endings.iter().all(|&count| count > 30), "too shallow: {endings:?}");
}
