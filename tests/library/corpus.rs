//! The benchmark's hard boards keep their known answers. No smaller board needs the oracle so much.

#[path = "../../benches/common/cases.rs"]
mod cases;

use snakepath::{Limits, Solver};

#[test]
fn the_hard_boards_are_all_decided() {
    let (cases, mut solver) = (cases::load("hard").unwrap(), Solver::new());
    assert_eq!(cases.len(), 40);
    for case in cases {
        let outcome = solver.solve(&case.puzzle, &Limits::none().nodes(1_000_000));
        case.check(&outcome);
        assert!(outcome.is_decided(), "{outcome} on {:?}", case.puzzle);
    }
}
