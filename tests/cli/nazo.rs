//! `nazo`

use super::*;

const TEXT: &str = include_str!("../../examples/nazo.txt");
const LINK: &str = "https://ishikawapuyo.net/simu/pn.html?i00980_c1q1__u02";

#[test]
fn both_engines_answer_every_question_alike_from_text_and_links() {
    let pon2 = "https://24ik.github.io/pon2/stable/studio/?field=0_gg....rrr...&steps=rg3Ngb&goal=0_0_2_0_";
    let all = run("nazo --engine reference --all", TEXT).ok();
    let first = all.lines().next().unwrap();
    assert!(all.lines().count() > 1);
    for engine in ["fast", "reference"] {
        for puzzle in [TEXT, LINK, &LINK.replace('_', r"\_"), pon2] {
            let ask = |flags: &str| run(&format!("nazo --engine={engine}{flags}"), puzzle);
            assert_eq!(ask("").ok(), format!("{first}\n"));
            assert_eq!(ask(" --all").ok(), all);
            assert_eq!(ask(" --count").ok(), format!("{}\n", all.lines().count()));

            let json = ask(" --all --json").json();
            assert_eq!(json["count"], all.lines().count());
            assert_eq!(json["solutions"][0], first.replace(' ', ""));
            assert_eq!(ask(" --count --json").json()["count"], json["count"]);
            assert_eq!(ask(" --json").json()["link"], json["link"]);
        }
    }
}

#[test]
fn a_puzzle_with_no_solution_says_so() {
    let puzzles = format!("{}{TEXT}", TEXT.replace("chain 2", "chain 3"));
    assert!(run("nazo", &puzzles).ok().starts_with("-1\n"));
    assert!(run("nazo --count", &puzzles).ok().starts_with("0\n"));
    assert!(run("nazo --all", &puzzles).ok().starts_with("-1\n\n"));
}

#[test]
fn what_is_not_played_is_refused_by_name() {
    let pon2 =
        |field, steps| format!("https://24ik.github.io/pon2/?field={field}&steps={steps}&goal=_0");
    for (puzzle, name) in [
        (pon2("0_hrrr..", "rr"), "hard garbage"),
        (pon2("3_~", "rr"), "Water"),
        (pon2("1_", "rr"), "Spinner"),
        (pon2("0_", "rro0_0_1_0_0_0o"), "falling garbage"),
        (pon2("0_", "rrR"), "a turn of the board"),
        (LINK.replace("i00980", "~9111"), "hard garbage"),
        (LINK.replace("q1", "a1"), "falling garbage"),
        (LINK.replace("u02", "I61"), "garbage forms no groups"),
        ("https://www.puyop.com/s/990".into(), "no pairs and goal"),
        (TEXT.replace("GG....", "GG...G"), "--drop"),
        (TEXT.replace("GG....", "GGxx.."), "'x' is not a cell"),
        // A top row in another notation is no caption.
        (format!("ROOOOG\n{TEXT}"), "# for garbage"),
        (format!("oo--vv\n{TEXT}"), "a caption or a row"),
        (format!("OXV000\n{TEXT}"), "a caption or a row"),
        (format!("rr--vv\n{TEXT}"), "'-' is not a cell"),
        (format!("ROXVVX\n{TEXT}"), "a caption or a row"),
        (format!("OOXXVV\n\n{TEXT}"), "a caption or a row"),
        (format!("a c d e o x\n{TEXT}"), "a caption or a row"),
        (format!("赤青緑黄紫邪\n{TEXT}"), "a caption or a row"),
        (
            "AACCDD\npairs: RG\ngoal: chain 1".into(),
            "a caption or a row",
        ),
        (format!("// {TEXT}"), ":1:4: this line is in a comment"),
        (
            TEXT.replace("RRR...", "/* BBB... */\nRRR..."),
            ":2:4: this line is in a comment",
        ),
        (format!("RXXXG\n{TEXT}"), "'X' is not a cell"),
        (TEXT.replace("RRR...", "RXXXXG"), "'X' is not a cell"),
        (TEXT.replace("RG", "R#"), "a pair is two"),
        (TEXT.replace("GB", "G-B"), ":3:11: a pair is two"),
        (TEXT.replace("pairs:", "pair:"), ":3:1: a line `pairs:`"),
        (TEXT.replace("goal:", "aim:"), ":4:1: a line `goal:`"),
        (TEXT.replace("chain 2", "chain 2 (easy)"), "a goal is"),
        (TEXT.replace("chain 2", "total puyos 8"), "a goal is"),
        (TEXT.replace("chain 2", "puyos 4 pink"), "the kinds are"),
        (TEXT.replace("chain 2", "chain\n2"), "a goal is"),
        (
            TEXT.replace("chain 2", "chain 2\nand clear all"),
            "more of the goal",
        ),
        (TEXT.replace("chain 2", "chain 1\n2"), "more of the goal"),
        (TEXT.replace("chain 2", "chain 2\n+"), "more of the goal"),
        (
            TEXT.replace("chain 2", "puyos 4\nred and\nclear all"),
            "more of the goal",
        ),
        (format!("{TEXT}clear all"), "more of the goal"),
        (format!("{TEXT}& clear all"), "more of the goal"),
        (format!("{TEXT}goal: clear all"), "more of the goal"),
        (format!("{TEXT}+ All clear"), "more of the goal"),
        (format!("{TEXT}全消し"), "more of the goal"),
        (
            TEXT.replace("chain 2", "clear all\nchain 2"),
            "more of the goal",
        ),
        (TEXT.replace("goal: chain 2", ""), "`goal:` must follow"),
        (TEXT.replace("RG", &"RG ".repeat(64)), "1 to 64 pairs"),
        ("R.....\n".repeat(12) + TEXT, "13 rows at most"),
    ] {
        let output = run("nazo", &puzzle);
        assert_eq!(
            (output.status, output.stdout.as_str()),
            (Some(2), ""),
            "{puzzle}"
        );
        assert!(output.stderr.contains(name), "{puzzle}: {output:?}");
    }
}

#[test]
fn a_timeout_leaves_no_count_and_no_broken_object() {
    let puzzle = format!("pairs: {}\ngoal: chain 9", "RG BY ".repeat(20));
    for flags in ["--count", "--all --json", "--engine reference"] {
        let output = run(&format!("nazo --timeout 0.1 {flags}"), &puzzle);
        assert_eq!((output.status, output.stdout.as_str()), (Some(3), ""));
    }
}

#[test]
#[cfg(unix)]
fn stress_tells_a_right_solver_from_one_that_gives_the_last_solution() {
    let stress = |script: &str| {
        let args = [
            "stress",
            "nazo",
            "--json",
            "--cases=60",
            "--",
            "sh",
            "-c",
            script,
            POPCHECK,
        ];
        finish(&mut command(tempfile::tempdir().unwrap().path(), &args), "").json()
    };
    assert_eq!(stress(r#""$0" nazo --engine reference"#)["verdict"], "AC");
    assert_eq!(
        stress(r#""$0" nazo --all | tail -n 1"#)["reason"],
        "valid but not first in order"
    );
}

#[test]
fn a_caption_as_wide_as_a_row_is_skipped() {
    for caption in [
        "Puzzle",
        "Output",
        "OUTPUT",
        "puzzle",
        "PUYO",
        "Try 2",
        "nazo A:",
        "Clear green",
        "--- 1 ------",
        "Puzzle by Y",
        "Input:",
        "Case 12",
        "test01",
        "Nazo 1",
        "Sample",
        "Level 3",
        "# 1000",
        "なぞぷよ問題",
        "2連鎖の問題",
        "赤全消し",
        "★★★",
        "# Bob",
        "# by Ryo",
        "# Title: x",
    ] {
        let captioned = format!("{caption}\n{TEXT}");
        assert_eq!(run("nazo --count", &captioned).ok(), "36\n", "{caption}");
    }
}

#[test]
fn dots_that_autocorrect_has_joined_are_still_empty_cells() {
    assert_eq!(run("nazo --count", TEXT.replace("...", "…")).ok(), "36\n");
}

#[test]
fn a_whole_puzzle_may_stand_in_comments() {
    for text in [
        format!("// {}", TEXT.replace('\n', "\n// ")),
        format!("/* {} */", TEXT.trim_end()),
        format!("/* {} */", TEXT.trim_end().replace('\n', " */\n/* ")),
    ] {
        assert_eq!(run("nazo --count", &text).ok(), "36\n", "{text}");
    }
}

#[test]
fn a_puzzle_may_be_typed_in_full_width_characters() {
    let text = "GG...#\nRRR..#\npairs: RG,GB\ngoal: chain 1+\n";
    let all = run("nazo --all", text).ok();
    assert_eq!(run("nazo --all", full_width(text)).ok(), all);
}

#[test]
fn a_row_in_a_frame_or_a_list_is_never_skipped() {
    for row in [
        "|G B . . . . |",
        " 2 |R+G+. . . . |",
        "G,B,.,.,.,.",
        r#"["G", "O", "_", "_", "_", "_"],"#,
        "| R | G | | | | |",
        "2: R G",
        "ROOG",
        "rg--",
        "ＧＧ",
        "緑緑",
        "🟢🔴",
        "# R G X . .",
        "# GG....",
        "# R G ___",
        "row 2: GO____",
        "|AXV___|",
        "G B . . . .  <- top",
    ] {
        for below in [
            TEXT,
            "pairs: RG\ngoal: chain 1",
            "+---------+\npairs: RG\ngoal: chain 1",
        ] {
            let output = run("nazo", format!("{row}\n{below}"));
            assert_eq!(
                (output.status, output.stdout.as_str()),
                (Some(2), ""),
                "{row}"
            );
            assert!(output.stderr.contains(":1:"), "{row}: {output:?}");
        }
    }
}

#[test]
fn a_whole_board_in_another_notation_is_never_taken_for_an_empty_one() {
    let rest = "pairs: RG\ngoal: chain 1";
    for rows in [
        "green green\nred red red",
        "みみ\nあああ\n",
        ":red_circle::red_circle::red_circle:",
        "AA\nCCC",
        "2 2\n111",
    ] {
        let output = run("nazo", format!("{rows}\n{rest}"));
        assert_eq!(
            (output.status, output.stdout.as_str()),
            (Some(2), ""),
            "{rows}"
        );
        assert!(output.stderr.contains("a caption or a row"), "{output:?}");
    }
    for title in ["Puzzle 2", "# nothing on the board"] {
        assert_eq!(run("nazo", format!("{title}\n{rest}")).ok(), "-1\n");
    }
}

#[test]
fn boards_under_their_pairs_get_no_answers() {
    let first = "pairs: RG GB\ngoal: chain 2\n";
    let upside_down = format!("{first}GG....\nRRR...\n");
    for text in [
        upside_down.clone(),
        format!("{upside_down}\n{upside_down}"),
        format!("# One\n{upside_down}# Two\n{upside_down}"),
    ] {
        let output = run("nazo", &text);
        assert_eq!(
            (output.status, output.stdout.as_str()),
            (Some(2), ""),
            "{text}"
        );
        assert!(
            output.stderr.contains("must follow the board"),
            "{output:?}"
        );
    }
    let text = format!("{first}{TEXT}{first}{first}{TEXT}");
    assert_eq!(run("nazo --count", text).ok(), "0\n36\n0\n0\n36\n");
}

#[test]
fn a_row_in_shift_jis_is_refused_for_its_encoding() {
    // `GG・・・・` and `緑緑`
    for row in [
        &b"GG\x81\x45\x81\x45\x81\x45\x81\x45\n"[..],
        b"\x97\xce\x97\xce\n",
    ] {
        let output = run("nazo", [row, TEXT.as_bytes()].concat());
        assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""));
        assert!(output.stderr.contains("not text in UTF-8"), "{output:?}");
    }
}

#[test]
fn any_caption_is_skipped_where_it_can_be_no_row_and_no_goal() {
    for text in [
        format!("{TEXT}SOLVED\n12 2N\n"),
        format!("{TEXT}SOLVED\n"),
        format!("{TEXT}\nAll clear puzzle\n"),
        format!("{TEXT}\n2 chain\n"),
        format!("{TEXT}\nClear green\n"),
        format!("{TEXT}# Clear green\n"),
        format!("tricky\n{LINK}\n"),
    ] {
        assert_eq!(run("nazo --count", &text).ok(), "36\n", "{text}");
    }
}

#[test]
fn each_drawn_solution_stands_apart_from_the_next() {
    let drawn = run("nazo --all --trace", TEXT).ok();
    let list = run("nazo --all", TEXT).ok();
    for solution in list.lines() {
        assert!(drawn.contains(&format!("\n{solution}\n\n")), "{solution}");
    }
}
