//! The readers: links, faults and limits. `tests/cli` has the untidy forms, which include encodings.

use std::io::{self, BufReader, Read};

use popcheck::mayan::{self, BoardError, Puzzle};
use popcheck::puyo::{self, Board, Floating, Format, Grid, Puyo, Remedy, Rules, TextError};
use popcheck::{Cause, ReadError};

fn board(rows: &[&str]) -> Board {
    ("......\n".repeat(13 - rows.len()) + &rows.join("\n"))
        .parse()
        .unwrap()
}

/// How many cases come before the error, and the error.
fn until_error<Case>(
    mut cases: impl Iterator<Item = Result<Vec<Case>, ReadError>>,
) -> (usize, ReadError) {
    let mut count = 0;
    let error = cases
        .try_for_each(|more| more.map(|more| count += more.len()))
        .unwrap_err();
    (count, error)
}

#[test]
fn a_board_from_its_rows_stands_on_the_floor() {
    let expected = board(&["P.....", "RGBYP#"]);
    for text in [
        "P..... RGBYP#",
        "\u{feff}\r\n  p.....\r\n  rgbyp#\r\n",
        "P . . . . .\rR G B Y P #",
        "…… P….. RGBYP#",
        &expected.text(Rules::Tsu),
    ] {
        assert_eq!(Board::from_rows(text).unwrap(), expected, "{text:?}");
    }
    assert_eq!(Board::from_rows("").unwrap(), Board::default());

    for (text, place, cause) in [
        ("RRR GGG", (1, 1), TextError::RowWidth(3)),
        ("RRR...\nGG", (2, 1), TextError::RowWidth(2)),
        ("Sample\nRRR...", (1, 1), TextError::NotACell('S')),
        ("...... R..G.. RRR...", (1, 11), TextError::Floating),
        (&"R.....\n".repeat(14), (14, 1), TextError::TooTall),
    ] {
        let error = Board::from_rows(text).unwrap_err();
        assert_eq!((error.line, error.column), place, "{text:?}");
        assert_eq!(error.game_cause(), Some(&cause), "{text:?}");
    }
}

#[test]
fn every_site_spells_the_same_board() {
    let expected = board(&["P.....", "RGBYP#"]);
    for link in [
        "https://www.puyop.com/s/E00asK",
        "http://puyop.com/s/000E00asK_0a1b",
        "<https://www.puyop.com/s/=500000123456>",
        "puyop.com/s/E00asK?share=1#top",
        "My board: https://ishikawapuyo.net/simu/pe.html?E00asK",
        "https://ishikawapuyo.net/simu/pn.html?E00asK_q1__u05",
        r"https://ishikawapuyo.net/simu/pn.html?E00asK\_q1\_\_u05",
        "http://ips.karou.jp/simu/ps.html?~5.123456",
        "https://ishikawapuyo.net/simu/pv.html?%7E500000123456",
        "https://puyonexus.com/chainsim/?chain=800000475681",
        "https://puyonexus.com/chainsim/??800000475681",
        "https://puyonexus.com/chainsim/??(6,12)800000475681",
        "(https://puyonexus.com/chainsim/??(6,12,1)800000475681)",
        "https://puyonexus.com/chainsim/chainimage.php?chain=800000475681&w=6",
        "https://puyonexus.com/chainsim/chainimage.php?chain=%286%2C12%29800000475681",
        "https://24ik.github.io/pon2/stable/studio/?field=0_p.....rgbypo&steps=&goal=_",
        "Look at https://www.puyop.com/s/E00asK.",
        "https://www.puyop.com/s/E00asK, a board",
        "https://www.puyop.com/s/E00asK!",
        "\"https://www.puyop.com/s/E00asK\" is mine",
        "'https://www.puyop.com/s/E00asK'",
        "[my board](https://www.puyop.com/s/E00asK)",
        "[puyop.com/s/E0…](https://www.puyop.com/s/E00asK)",
        "これhttps://www.puyop.com/s/E00asKです。",
        "https://www.puyop.com/s/E00asK１",
        "https://www.puyop.com/s/E00\u{200b}asK",
        "// https://www.puyop.com/s/E00asK\nOutput\n0 0",
        "https://puyonexus.com/chainsim/?w=6&h=12&hr=1&chain=000800000475681",
    ] {
        assert_eq!(link.parse::<Board>().unwrap(), expected, "{link}");
    }
    for (code, rows) in [
        ("~1.23", ["R.....", "GB...."]),
        ("~1000002", [".....R", ".....G"]),
        ("~12.", ["......", "RG...."]),
    ] {
        assert_eq!(
            format!("ips.karou.jp/simu/pe.html?{code}")
                .parse::<Board>()
                .unwrap(),
            board(&rows),
            "{code}"
        );
    }
}

#[test]
fn a_link_that_is_no_board_says_why() {
    for (link, fault) in [
        (
            "https://puyonexus.com/chainsim/chain/AbC12",
            "holds no board",
        ),
        (
            "https://puyonexus.com/chainsim/?w=8&chain=4444",
            "not 6 by 12",
        ),
        ("https://puyonexus.com/chainsim/?chain=44A4", "not a color"),
        ("https://www.puyop.com/s/7", "not a color"),
        ("https://www.puyop.com/s/9000", "floating"),
        (
            &format!("https://www.puyop.com/s/{}", "9".repeat(40)),
            "more than 13 rows",
        ),
        ("ishikawapuyo.net/simu/pe.html?E00a...", "is shortened"),
        ("https://example.com/s/990", "is not to"),
        ("puyop.com/s/9 puyop.com/s/9", "shares its line"),
        ("'puyop.com/s/9','puyop.com/s/9'", "shares its line"),
        ("https://puyonexus.com/chainsim/??(8,12)4444", "not 6 by 12"),
        ("https://www.puyop.com/s/E00 asK", "may go on"),
        ("https://www.puyop.com/s/E00\nasK", "may go on"),
        ("https://www.puyop.com/s/\n\nE00asK", "may go on"),
        ("https://www.puyop.com/s/E00…", "is shortened"),
        ("https://www.puyop.com/s/E00...", "is shortened"),
        ("ips.karou.jp/simu/pe.html?~19", "hard garbage"),
        ("24ik.github.io/pon2/?field=3_~", "Water rules"),
    ] {
        let error = link.parse::<Board>().unwrap_err();
        assert!(error.to_string().contains(fault), "{link}: {error}");
    }
}

/// Checks how many boards come before the error, how its message starts, and its remedy.
#[track_caller]
fn assert_puyo_fault(rules: Rules, text: &str, before: usize, start: &str, remedy: Option<Remedy>) {
    for drop in [false, true] {
        if drop && remedy == Some(Remedy::Drop) {
            continue;
        }
        let (count, error) = until_error(puyo::read(text.as_bytes(), Format { rules, drop }));
        assert!(error.to_string().starts_with(start), "{error}");
        assert_eq!(count, before, "{error}");
        let cause = error.game_cause::<TextError>();
        assert_eq!(cause.and_then(|cause| cause.remedy()), remedy, "{error}");
    }
}

fn sky(rows: usize) -> String {
    "......\n".repeat(rows)
}

#[test]
fn no_board_of_a_ragged_run_is_answered() {
    let tall = sky(12) + "RRRR..\n";
    let spaced = tall.replace('\n', "\n\n");
    let tsu = Some(Remedy::TsuRules);
    for (text, before, line, rows, remedy) in [
        (sky(13), 0, 13, 13, tsu),
        (sky(14), 0, 14, 14, None),
        ("......".repeat(13), 0, 1, 13, tsu),
        (tall.repeat(2), 0, 26, 26, tsu),
        (format!("{tall}\n").repeat(12), 0, 13, 13, tsu),
        (format!("{spaced}\n").repeat(12), 0, 25, 13, tsu),
        (format!("{tall}Next\n").repeat(12), 0, 13, 13, tsu),
        (sky(24) + "\n" + &sky(23), 2, 48, 23, None),
        (sky(11) + "\n" + &sky(13), 0, 11, 11, None),
        (sky(5) + "```\n" + &sky(7), 0, 5, 5, None),
        ("Case 1\n".to_owned() + &sky(11), 0, 12, 11, None),
    ] {
        let message = format!(
            "line {line}, column 1: a board has 12 rows, but this run of rows ends after {rows}"
        );
        assert_puyo_fault(Rules::Boj, &text, before, &message, remedy);
    }
    let message = "line 12, column 1: a board has 13 rows";
    assert_puyo_fault(Rules::Tsu, &sky(12), 0, message, Some(Remedy::BojRules));
    // This run is whole under both rules, but the floating puyos show which was meant.
    let message = "line 13, column 1: this puyo floats";
    assert_puyo_fault(Rules::Boj, &tall.repeat(12), 0, message, Some(Remedy::Drop));
}

#[test]
fn a_puyo_fault_has_its_place_its_cause_and_a_remedy() {
    let fault = |text: String, before, start, remedy| {
        assert_puyo_fault(Rules::Boj, &text, before, start, remedy);
    };
    let tsu = Some(Remedy::TsuRules);
    let drop = Some(Remedy::Drop);
    fault(
        sky(11) + "RR#...\n",
        0,
        "line 12, column 3: the judge's rules have no",
        tsu,
    );
    fault(
        "puyop.com/s/990".into(),
        0,
        "line 1, column 1: a link stands",
        tsu,
    );
    fault(
        sky(22) + " . r . . . .\n" + &sky(25),
        1,
        "line 23, column 4: this puyo",
        drop,
    );
    fault(
        ".".repeat(62) + "R.........",
        0,
        "line 1, column 63: this puyo",
        drop,
    );
    fault(
        sky(10) + ".....\n.......\n",
        0,
        "line 11, column 1: a row has 6",
        None,
    );
    fault(
        "...... ".repeat(10) + "..... .......",
        0,
        "line 1, column 71: a row",
        None,
    );
    fault(
        sky(47) + "RRXR..\n" + &sky(12),
        3,
        "line 48, column 3: 'X' is not",
        None,
    );
    fault(
        sky(47) + "RR\nRR..\n" + &sky(12),
        0,
        "line 48, column 1: a row has",
        None,
    );
    fault(
        "\n \n".into(),
        0,
        "line 1, column 1: the input holds no case",
        None,
    );
}

#[test]
fn a_case_in_another_notation_is_never_skipped() {
    let digits = "0".repeat(66) + "111100";
    for other in [
        "..X...".to_owned(),
        "000000".to_owned(),
        "123412\n".repeat(2),
        "red red blue blue none none\n".repeat(12),
        "0\n".repeat(72),
        format!("Case 1: {}", "......".repeat(12)),
        format!("board = {digits}"),
        digits.replace('0', "_").replace('1', "x"),
        digits.replace('0', "0 "),
        digits,
        "hEHFgqpdhtraGphtH9thiabHbHHdpFqbpaa9lat".to_owned(),
        "⬜⬜🔴🔴🔴🔴".to_owned(),
    ] {
        for text in [format!("{other}\n{}", sky(12)), sky(12) + &other] {
            assert!(text.parse::<Board>().is_err(), "{text}");
        }
    }
    for other in [
        "[2,[1],[1,1],[],[],[]]",
        "{n: 1, columns: [[1],[],[],[],[]]}",
        "puzzle 210110000",
        "case: 2 1 0 1 1 0 0 0 0",
        "[2]\n[1]\n[1,1]\n[]\n[]\n[]",
    ] {
        let puzzle = "1 1 0 0 0 0 0";
        for text in [format!("{other}\n{puzzle}"), format!("{puzzle}\n{other}")] {
            assert!(text.parse::<Puzzle>().is_err(), "{text}");
        }
    }
}

#[test]
fn a_mayan_fault_has_its_place_and_its_cause() {
    for (text, before, message) in [
        (
            "0/0/0/0/0/0",
            0,
            "line 1, column 1: the number of moves must be from 1 to 16",
        ),
        (
            "17/0/0/0/0/0",
            0,
            "line 1, column 1: the number of moves must be from 1 to 16",
        ),
        (
            "1/1 11 0/0/0/0/0",
            0,
            "line 2, column 3: colors run from 1 to 10",
        ),
        (
            "1/99999999999999999999 0/0/0/0/0",
            0,
            "line 2, column 1: colors run from 1 to 10",
        ),
        (
            "1/1 -2 0/0/0/0/0",
            0,
            "line 2, column 3: expected a whole number",
        ),
        (
            "1/1 2 1 2 1 2 1 2 0/0/0/0/0",
            0,
            "line 2, column 15: a column holds 7 blocks at most",
        ),
        (
            "1/1 2/2 0/0/0/0/0",
            0,
            "line 2, column 4: this column does not end in 0",
        ),
        ("1/1 0 0/0/0/0", 0, "line 2, column 5: a line holds"),
        ("1 0/1 0/0/0/0", 0, "line 1, column 3: a line holds"),
        ("1 0 0 0 0 0 0", 0, "line 1, column 13: a line holds"),
        (
            "1/0/2 1 0/3 1 0/2 1 0/0",
            0,
            "line 3, column 3: the board starts with a match",
        ),
        (
            "1/0/0/0/0/0/1/0/0/0/0/2 1 1 1 0",
            1,
            "line 12, column 3: the board starts with a match",
        ),
        (
            "1/0/0/0/0/0/1/0/0",
            1,
            "line 9, column 1: a puzzle has 5 columns, but this one ends after 2",
        ),
        (
            "1/2 1 0 1 1 0 0 0 0",
            0,
            "line 2, column 1: this is a whole puzzle, or",
        ),
        (
            "n = 2/1 0 1 1 0 0 0 0",
            0,
            "line 2, column 1: this is a whole puzzle, or",
        ),
        (
            "in 2 moves//1 0 1 1 0 0 0 0",
            0,
            "line 3, column 1: this is a whole puzzle, or",
        ),
        ("1/1 0/2 0/2 0/0/0/3 0", 0, "line 7, column 3: a line holds"),
        (
            "2/1 0/0/0/0/0/2 1 1/2 0 0 0 0 0",
            1,
            "line 7, column 1: this cannot be told",
        ),
        (
            "3 moves/0/0/0/0/0",
            0,
            "line 1, column 3: expected a whole number",
        ),
    ] {
        let (count, error) = until_error(mayan::read(text.replace('/', "\n").as_bytes()));
        assert!(
            error.to_string().starts_with(message),
            "{error}, not {message}"
        );
        assert_eq!(count, before, "{message}");
    }
    assert_eq!(
        "n = 3\n1 0\n0\n0\n0\n0"
            .parse::<Puzzle>()
            .unwrap_err()
            .caption,
        Some(1)
    );
}

#[test]
fn an_endless_line_is_refused_after_a_little_of_it() {
    let mut endless = io::repeat(b'.').take(u64::MAX);
    let (_, error) = until_error(puyo::read(BufReader::new(&mut endless), Format::default()));
    assert!(matches!(error.cause, Cause::LineTooLong));
    assert!(u64::MAX - endless.limit() < 100_000);
}

#[test]
fn parsing_takes_exactly_one_case() {
    assert!(matches!(
        "......\n".repeat(24).parse::<Board>().unwrap_err().cause,
        Cause::SeveralCases
    ));
    assert!(matches!(
        "".parse::<Puzzle>().unwrap_err().cause,
        Cause::NoCase
    ));
}

#[test]
fn the_types_hold_no_illegal_board() {
    let mut grid = Grid::default();
    grid[4][1] = Some(Puyo::Red);
    assert_eq!(Board::try_from(&grid), Err(Floating { x: 4, y: 1 }));
    assert_eq!(Board::dropped(&grid), board(&["....R."]));

    let with = |column| mayan::Board::try_from(&[[0; 7], column, [0; 7], [0; 7], [0; 7]]);
    assert_eq!(
        with([0, 1, 0, 0, 0, 0, 0]),
        Err(BoardError::Floating { x: 1, y: 1 })
    );
    assert_eq!(
        with([11, 0, 0, 0, 0, 0, 0]),
        Err(BoardError::Color { x: 1, y: 0 })
    );
    assert_eq!(
        with([1, 2, 1, 2, 3, 3, 3]),
        Err(BoardError::Match { x: 1, y: 4 })
    );
    assert!(
        [0, 17]
            .iter()
            .all(|&moves| Puzzle::new(mayan::Board::default(), moves).is_err())
    );
}

#[test]
fn the_start_of_a_wrapped_puzzle_is_no_answer_under_any_caption() {
    let text = "2 1 1 0 0 1 0 0 0\nInput\n1 2 1\n2 2 3 0 3 1 0 2 3 1 0 2 2 0 0\n";
    let error = mayan::read(text.as_bytes()).find_map(Result::err).unwrap();
    assert_eq!(
        error.game_cause(),
        Some(&mayan::TextError::UnclearAnswer(2))
    );
}
