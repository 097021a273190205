//! Pictures.

use crate::Text;
use snakepath::render::Picture;
use snakepath::{Map, Puzzle, solve};

#[test]
fn text_shows_the_board_and_numbers_the_moves() {
    let puzzle = "..123\n..#@#".puzzle().unwrap();
    let route: snakepath::Route = "LLDRURRD".parse().unwrap();
    let picture = Picture::new(&puzzle).route(&route);
    let expected =
        ". . H < <       2 1,5 0,6   7   .\n. . # @ #       3   4   #   8   #\nH head  @ apple  numbers: moves\n";
    assert_eq!(picture.to_text(false).unwrap(), expected);
    assert!(picture.to_text(true).unwrap().contains("\x1b[1;31m@"));
}

#[test]
fn a_caption_stays_text() {
    let puzzle = "1@".puzzle().unwrap();
    let picture = Picture::new(&puzzle).caption("</text><script>&\x1b[2J\u{ffff}");
    let (svg, text) = (picture.to_svg().unwrap(), picture.to_text(false).unwrap());
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains(['\x1b', '\u{ffff}']));
    assert!(!text.contains('\x1b'));
}

#[test]
fn an_svg_grows_with_board_plus_route() {
    let size = |side, release| {
        let builder = Puzzle::builder(Map::empty(side, side).unwrap())
            .snake([(0, 1), (0, 0), (1, 0)])
            .apples([(5, 5)])
            .wrap(true);
        let puzzle = builder.opens([((5, 5), release)]).build().unwrap();
        Picture::new(&puzzle).outcome(&solve(&puzzle)).to_svg().unwrap().len()
    };
    assert!(size(200, 5000) < size(200, 10) + size(10, 5000) + 5000);
}

#[test]
fn a_board_too_large_is_refused() {
    let puzzle = Puzzle::builder(Map::empty(2, 2000).unwrap()).snake([(0, 0)]).build().unwrap();
    assert!(Picture::new(&puzzle).to_text(false).is_err());
    assert!(Picture::new(&puzzle).to_svg().unwrap_err().to_string().contains("too large to draw"));
}
