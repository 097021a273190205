//! Turns of several snakes, and the lookahead over them, are held against a referee that follows the stages of the
//! official rules of Battlesnake on plain lists.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::advise::{Advisor, Ending, Opponent};
use snakepath::{Cell, Direction, Limits, Map, Puzzle};
use snakepath_core::advise::game::Game;

#[derive(Clone, Debug)]
struct Snake {
    body: Vec<Cell>,
    health: i32,
    is_alive: bool,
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
}

impl Referee {
    fn random(rng: &mut ChaCha8Rng, snakes: usize, longest_side: usize) -> Self {
        let [rows, columns] = [(); 2].map(|()| rng.random_range(3..=longest_side));
        let (wrap, food, hazards) = (rng.random_bool(0.3), Vec::new(), Vec::new());
        let mut game = Self { rows, columns, wrap, snakes: Vec::new(), food, hazards };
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
            });
        }
        game.food = free.into_iter().filter(|_| rng.random_bool(0.2)).collect();
        game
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
                snake.body.push(snake.body[snake.body.len() - 1]);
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
                snake.is_alive &= !loses && body.into_iter().all(|&cell| cell != snake.body[0]);
            }
        }
        next
    }

    fn position(&self) -> (Puzzle, Vec<Opponent>) {
        let opponent = |snake: &Snake| Opponent::new(snake.body.clone()).health(snake.health.cast_unsigned());
        let opponents: Vec<_> = self.snakes[1..].iter().map(opponent).collect();
        let builder = Puzzle::builder(Map::empty(self.rows, self.columns).unwrap()).snake(self.snakes[0].body.clone());
        let builder = builder.apples(self.food.clone()).damage(self.hazards.clone()).wrap(self.wrap).battlesnake(true);
        let builder = builder.opens(opponents.iter().flat_map(Opponent::releases).collect::<Vec<_>>());
        (builder.health(self.snakes[0].health.cast_unsigned()).build().unwrap(), opponents)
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

fn assert_same(game: &Game, referee: &Referee, map: &Map) {
    for (snake, truth) in game.snakes.iter().zip(&referee.snakes) {
        let state = snake.is_alive.then(|| (map.cell(snake.head()), snake.length as usize, snake.health));
        assert_eq!(
            state,
            truth.is_alive.then(|| (truth.body[0], truth.body.len(), Some(truth.health.cast_unsigned()))),
            "{referee:?}"
        );
    }
    assert!(map.cells().all(|cell| game.has_apple(map.index(cell)) == referee.food.contains(&cell)), "{referee:?}");
}

#[test]
fn turns_and_their_undoing_match_the_referees() {
    let (mut rng, mut turns, mut deaths) = (ChaCha8Rng::seed_from_u64(1), 0, 0);
    while turns < 100_000 {
        let snakes = rng.random_range(2..=4);
        let mut line = vec![Referee::random(&mut rng, snakes, 7)];
        let (puzzle, opponents) = line[0].position();
        let (mut game, map) = (Game::new(puzzle.view(), &opponents), puzzle.map());
        while let Some(now) = line.last().filter(|now| line.len() < 30 && now.snakes.iter().any(|snake| snake.is_alive))
        {
            // The best of three tries, so that games last.
            let tries =
                [(); 3].map(|()| (0..snakes).map(|_| *Direction::ALL.choose(&mut rng).unwrap()).collect::<Vec<_>>());
            let alive = |game: &Referee| game.snakes.iter().filter(|snake| snake.is_alive).count();
            let moves = tries.iter().max_by_key(|moves| alive(&now.after(moves))).unwrap();
            let cell =
                |(snake, &step): (&Snake, &Direction)| now.beside(snake.body[0], step).map(|cell| map.index(cell));
            game.make_turn(&now.snakes.iter().zip(moves).map(cell).collect::<Vec<_>>());
            let next = now.after(moves);
            assert_same(&game, &next, map);
            (turns, deaths) = (turns + 1, deaths + alive(now) - alive(&next));
            line.push(next);
            if rng.random_bool(0.2) {
                line.pop();
                game.take_back();
                assert_same(&game, &line[line.len() - 1], map);
            }
        }
    }
    assert!(deaths > 10_000, "only {deaths} snakes died");
}

#[test]
fn each_ending_is_forced_in_just_so_many_turns_and_a_duel_has_no_other() {
    let (mut rng, mut advisor, mut endings) = (ChaCha8Rng::seed_from_u64(2), Advisor::new(), [0; 4]);
    for number in 0..10_000 {
        let (snakes, horizon) = if number % 3 == 0 { (3, 2) } else { (2, 3) };
        let referee = Referee::random(&mut rng, snakes, 5);
        let (puzzle, opponents) = referee.position();
        advisor.set_horizon(horizon);
        let moves = advisor.moves(&puzzle, &opponents, &Limits::none()).unwrap();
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
