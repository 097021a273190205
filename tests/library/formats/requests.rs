//! Move requests as they really come: from other modes and versions, in logs, and inside other things.

use crate::Text;
use serde_json::{Value, json};
use snakepath::advise::Model;
use snakepath::format::{Board, ReadOptions, Reader};
use snakepath::request::{Options, Session};
use snakepath::{Direction, Escape, Fault, Limits, Position, Puzzle, Solver};

type Points<'a> = &'a [(i32, i32)];

fn points(cells: Points) -> Value {
    cells.iter().map(|(x, y)| json!({"x": x, "y": y})).collect()
}

/// A standard game, in which you are the first snake. The snakes have the ids a, b and so on.
fn request((width, height): (i32, i32), food: Points, bodies: &[Points]) -> Value {
    let snake = |(id, body): (char, &Points)| json!({"id": id, "health": 90, "body": points(body)});
    let snakes: Vec<_> = ('a'..).zip(bodies).map(snake).collect();
    let board = json!({"width": width, "height": height, "food": points(food), "snakes": snakes});
    json!({"game": {"ruleset": {"name": "standard"}, "timeout": 500}, "turn": 9, "board": board, "you": snakes[0]})
}

fn read(request: &Value) -> Board {
    ReadOptions::new().parse(request.to_string()).unwrap()
}

fn moves(request: &Value) -> Option<usize> {
    snakepath::solve(read(request).puzzle()).moves()
}

#[expect(clippy::needless_pass_by_value, reason = "it takes a request or its text")]
fn refusal(text: impl ToString) -> String {
    ReadOptions::new().parse(text.to_string()).unwrap_err().to_string()
}

/// The other snake lies between you and the food, which is 2 moves away through it and 4 round it.
fn blocked() -> Value {
    request((5, 3), &[(3, 1)], &[&[(1, 1), (0, 1), (0, 0)], &[(2, 0), (2, 1), (2, 2), (3, 2), (4, 2)]])
}

#[test]
fn only_the_snake_with_your_body_is_you() {
    let truth = moves(&blocked());
    assert!(truth > Some(2));
    for id in [json!(""), json!("same"), json!(7), Value::Null] {
        let mut request = blocked();
        for path in ["/you/id", "/board/snakes/0/id", "/board/snakes/1/id"] {
            *request.pointer_mut(path).unwrap() = id.clone();
        }
        assert_eq!(moves(&request), truth, "{id}");
    }
    let mut swapped = blocked();
    swapped["you"]["id"] = json!("b");
    assert_eq!(moves(&swapped), truth);
}

#[test]
fn teammates_are_crossed_only_where_the_squad_rules_allow_it() {
    let moves_in = |name: &str, allowed: bool, squads: [&str; 2]| {
        let mut request = blocked();
        request["game"]["ruleset"] = json!({"name": name, "settings": {"squad": {"allowBodyCollisions": allowed}}});
        request["you"]["squad"] = json!(squads[0]);
        request["board"]["snakes"][1]["squad"] = json!(squads[1]);
        moves(&request)
    };
    assert_eq!(moves_in("squad", true, ["red", "red"]), Some(2));
    for (name, allowed, squads) in [
        ("squad", false, ["red", "red"]),
        ("squad", true, ["red", "blue"]),
        ("squad", true, ["", ""]),
        ("standard", true, ["red", "red"]),
    ] {
        assert_eq!(moves_in(name, allowed, squads), moves(&blocked()), "{name} {allowed} {squads:?}");
    }
}

#[test]
fn no_escape_crosses_a_deadly_hazard() {
    let (lap, limits) = (Escape::new([].into_iter().collect(), "URDL".parse().unwrap()), Limits::none());
    for (food, hazard) in [(&[(1, 0)][..], (1, 0)), (&[(1, 0)], (0, 0)), (&[], (0, 0))] {
        let mut request = request((2, 2), food, &[&[(0, 0); 3]]);
        request["board"]["hazards"] = points(&[hazard]);
        for (damage, is_deadly) in [(0, false), (99, true)] {
            request["game"]["ruleset"]["settings"] = json!({"hazardDamagePerTurn": damage});
            let puzzle = ReadOptions::new().safe(true).parse(request.to_string()).unwrap().into_puzzle();
            for puzzle in [puzzle.to_json().puzzle().unwrap(), puzzle] {
                if food.is_empty() {
                    assert_eq!(Solver::new().escape(&puzzle, &limits).unwrap().is_none(), is_deadly);
                    let fault = puzzle.replay_escape(&[], &lap).err().map(|error| error.fault());
                    assert_eq!(fault, is_deadly.then_some(Fault::Deadly));
                } else {
                    assert_eq!(snakepath::solve(&puzzle).moves(), (!is_deadly).then_some(1));
                }
            }
        }
    }
}

#[test]
fn a_snake_that_is_off_the_list_and_on_another_is_eliminated() {
    let mut request = request((5, 5), &[(2, 4)], &[&[(2, 2), (1, 2), (0, 2)], &[(2, 2), (3, 2), (4, 2), (4, 1)]]);
    request["board"]["snakes"].as_array_mut().unwrap().remove(0);
    assert!(refusal(&request).contains("eliminated"));
    request["you"]["body"] = points(&[(1, 4), (0, 4)]);
    assert_eq!(moves(&request), Some(1));
}

#[test]
fn doubts_are_named_and_change_no_answer() {
    let warnings = |request: &Value| {
        assert_eq!(moves(request), moves(&blocked()));
        read(request).turn().unwrap().warnings.join(" ")
    };
    let mut request = blocked();
    assert_eq!(warnings(&request), "");
    request["game"]["map"] = json!("snail_mode");
    assert!(warnings(&request).contains("snail"));
    request["game"] = json!({"id": "old"});
    assert!(warnings(&request).contains("2019"));
    request["you"]["head"] = json!({"x": 1, "y": 1});
    assert_eq!(warnings(&request), "");
}

#[test]
fn a_constrictor_frees_no_cell() {
    // Up leads to two cells and down to three. If the tail moved, up would be the way to live for ever.
    let mut request = request((2, 4), &[], &[&[(0, 2), (1, 2), (1, 2)], &[(1, 0); 2]]);
    request["game"]["ruleset"]["name"] = json!("constrictor");
    request["board"]["snakes"][1]["body"] = points(&[(1, 1); 2]);
    let (board, mut session) = (read(&request), Session::new(Options::new().opponents(Model::Still)));
    assert_eq!(session.solve((&board).into()).unwrap().next_move(), Some(Direction::Down));
    let report = session.moves((&board).into()).unwrap();
    let lives: Vec<_> = report.moves().iter().map(|(step, facts)| (step, facts.lives.unwrap().exact())).collect();
    assert_eq!(lives, [(Direction::Up, Some(2)), (Direction::Down, Some(3))]);
}

#[test]
fn a_meal_moves_the_tail_on_and_doubles_it() {
    let puzzle = read(&request((5, 1), &[(3, 0), (4, 0)], &[&[(2, 0), (1, 0), (0, 0)]])).into_puzzle();
    let columns = |puzzle: &Puzzle| puzzle.snake().map(|(_, column)| column).collect::<Vec<_>>();
    let (fed, mut position) = (puzzle.after(Direction::Right).unwrap(), Position::new(&puzzle));
    assert_eq!(columns(&fed), [3, 2, 1, 1]);
    assert_eq!(columns(&fed.after(Direction::Right).unwrap()), [4, 3, 2, 1, 1]);
    position.make_move(Direction::Right).unwrap();
    assert_eq!(position.to_puzzle(), fed);
    position.take_back();
    assert_eq!(position.to_puzzle(), puzzle);
}

#[test]
fn logs_give_their_requests_and_nothing_else() {
    let (first, mut second) = (blocked(), blocked());
    second["turn"] = json!(10);
    let pretty = serde_json::to_string_pretty(&second).unwrap();
    let (game, result) =
        (r#"{"id":"g","ruleset":{"name":"standard"},"timeout":500}"#, r#"{"winnerId":"a","isDraw":false}"#);
    for log in [
        format!("{game}\n{first}\n{second}\n{result}\n"),
        format!("10:00:00.000001 POST http://localhost:8000/move: {first}\n10:00:01 POST /move: {second}"),
        format!(
            "Listening on 8000\n2024/01/02 10:00:00 [move] {first} (3 ms)\nSent {{\"move\":\"up\"}}\n[INFO] {{worker}} {pretty}\nDone\n"
        ),
        format!("{first}\nINFO {second}\n"),
    ] {
        let boards = Reader::new(log.as_bytes(), ReadOptions::new()).collect::<Result<Vec<_>, _>>();
        assert_eq!(boards, Ok(vec![read(&first), read(&second)]), "{log}");
    }
    assert!(refusal(game).contains("no board"));
}

#[test]
fn a_snake_is_picked_by_id_or_name() {
    let mut request = blocked();
    request["board"]["snakes"][1]["name"] = json!("Bea");
    let pick = |request: &Value, snake: &str| ReadOptions::new().snake(snake.to_string()).parse(request.to_string());
    for snake in ["b", "Bea"] {
        let board = pick(&request, snake).unwrap();
        let turn = board.turn().unwrap();
        assert_eq!((board.puzzle().head(), turn.number, turn.snake.as_deref()), ((2, 2), Some(9), Some("Bea")));
        assert_eq!(board.puzzle().opponents()[0].body(), [(1, 1), (1, 0), (2, 0)]);
    }
    assert!(pick(&request, "c").unwrap_err().to_string().contains(r#"are "a", "Bea""#));
    request["board"]["snakes"][0]["name"] = json!("Bea");
    assert!(pick(&request, "Bea").unwrap_err().message().contains("several"));
}

#[test]
fn what_is_mistaken_for_a_request_is_named() {
    let frame = json!({"Turn": 4, "Snakes": [], "Food": []});
    for (text, words) in [
        (json!({"payload": blocked()}), "inside `payload`"),
        (json!([{"log": {"moves": [blocked()]}}]), "inside `log.moves.0`"),
        (json!({"body": blocked().to_string()}), "a string in `body`"),
        (json!({"Type": "frame", "Data": frame}), "frame from the game engine"),
        (frame, "frame from the game engine"),
    ] {
        assert!(refusal(&text).contains(words), "{}", refusal(&text));
    }
}

#[test]
fn a_snake_that_is_off_the_list_and_off_the_board_or_starved_is_eliminated() {
    for (field, value) in [("body", points(&[(-1, 0), (0, 0)])), ("health", json!(0))] {
        let mut request = blocked();
        request["board"]["snakes"] = json!([]);
        request["you"][field] = value;
        assert!(refusal(&request).contains("eliminated"), "{field}");
    }
}

#[test]
fn a_line_of_a_log_that_is_cut_short_loses_no_other() {
    let request = blocked().to_string();
    for length in 12..request.len() {
        let log = format!("INFO {request}\nINFO {}\nINFO {request}\nINFO {request}\n", &request[..length]);
        let read: Vec<_> = Reader::new(log.as_bytes(), ReadOptions::new()).map(|board| board.is_ok()).collect();
        assert_eq!(read, [true, false, true, true], "cut at {length}");
    }
}

fn solved(request: &Value, options: Options) -> Value {
    serde_json::to_value(Session::new(options).solve((&read(request)).into()).unwrap()).unwrap()
}

fn best_move(request: &Value, options: Options) -> Option<Direction> {
    Session::new(options).moves((&read(request)).into()).unwrap().moves().best()
}

#[test]
fn a_model_closes_cells_for_a_solve() {
    // The opponent can be on the food in one move, and its 4 segments take time to leave it.
    let request = request((7, 3), &[(4, 1)], &[&[(1, 1), (0, 1)], &[(5, 1), (6, 1), (6, 0), (5, 0)]]);
    let fewest = Model::ALL.iter().map(|&model| solved(&request, Options::new().opponents(model))["moves"].as_u64());
    assert_eq!(fewest.collect::<Vec<_>>(), [Some(3), Some(3), Some(7)]);
}

#[test]
fn the_move_of_a_solve_keeps_out_of_a_lost_head_to_head() {
    let request = request((5, 3), &[(2, 1)], &[&[(1, 1), (0, 1), (0, 0)], &[(3, 1), (4, 1), (4, 0), (3, 0)]]);
    let (report, best) = (solved(&request, Options::new()), best_move(&request, Options::new()));
    assert_eq!((&report["route"], &report["move"]), (&json!("R"), &json!(best.unwrap().name())));
    assert_ne!(best, Some(Direction::Right));
}

#[test]
fn a_sure_kill_comes_before_food() {
    // The shorter snake can only go to (0, 1).
    let request = request((5, 5), &[(1, 2)], &[&[(1, 1), (2, 1), (3, 1), (4, 1)], &[(0, 0), (1, 0), (2, 0)]]);
    assert_eq!(best_move(&request, Options::new()), Some(Direction::Left));
}

#[test]
fn a_snake_that_is_seen_to_be_dead_or_must_starve_is_no_obstacle() {
    let changed = |field: &str, value: Value| {
        let mut request = blocked();
        request["board"]["snakes"][1][field] = value;
        moves(&request)
    };
    assert_eq!(changed("body", points(&[(2, -1), (2, 0), (2, 1), (2, 2), (3, 2)])), Some(2));
    assert_eq!(changed("body", points(&[(2, 1), (2, 0), (3, 0), (3, 1), (2, 1), (2, 2)])), Some(2));
    assert_eq!([0, 1].map(|health| changed("health", json!(health))), [Some(2); 2]);
    assert_eq!(changed("health", json!(2)), moves(&blocked()));

    let mut can_eat = blocked();
    can_eat["board"]["snakes"][1]["health"] = json!(1);
    can_eat["board"]["food"] = points(&[(3, 1), (3, 0)]);
    assert!(moves(&can_eat) > Some(2));
}

#[test]
fn constrictor_food_is_gone_after_one_move() {
    let status = |food| {
        let mut request = request((5, 1), &[food], &[&[(1, 0), (0, 0), (0, 0)]]);
        request["game"]["ruleset"]["name"] = json!("constrictor");
        solved(&request, Options::new())["status"].clone()
    };
    assert_eq!([status((2, 0)), status((3, 0))], ["optimal", "unreachable"]);
}

#[test]
fn snail_trails_fade() {
    // Three layers of 14 on the way, of which one is left when the head comes there.
    let mut request = request((6, 1), &[(5, 0)], &[&[(1, 0), (0, 0)]]);
    (request["you"]["health"], request["board"]["snakes"][0]["health"]) = (json!(30), json!(30));
    request["board"]["hazards"] = points(&[(4, 0); 3]);
    request["game"]["ruleset"]["settings"] = json!({"hazardDamagePerTurn": 14});
    assert_eq!(moves(&request), None);
    request["game"]["map"] = json!("snail_mode");
    assert_eq!(moves(&request), Some(4));
}

#[test]
fn a_tail_that_blocks_stays_on_a_meal() {
    let puzzle = read(&request((5, 1), &[(3, 0)], &[&[(2, 0), (1, 0), (0, 0)]])).into_puzzle();
    let puzzle = puzzle.to_builder().tail(snakepath::Tail::Block).build().unwrap();
    let (fed, mut position) = (puzzle.after(Direction::Right).unwrap(), Position::new(&puzzle));
    assert_eq!(fed.snake().map(|(_, column)| column).collect::<Vec<_>>(), [3, 2, 1, 0]);
    position.make_move(Direction::Right).unwrap();
    assert_eq!(position.to_puzzle(), fed);
}
