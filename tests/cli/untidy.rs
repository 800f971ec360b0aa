//! Input as people paste and save it gives the same answer as a clean file.

use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let spaced = if clean.contains(' ') {
        clean.replace(' ', " \t ")
    } else {
        clean.chars().flat_map(|cell| [cell, ' ']).collect()
    };
    let texts = [
        ("CRLF", clean.replace('\n', "\r\n")),
        ("CR", clean.replace('\n', "\r")),
        ("UTF-8 byte-order mark", format!("\u{feff}{clean}")),
        ("no last line end", clean.trim_end().to_owned()),
        ("blank lines between rows", clean.replace('\n', "\n\n")),
        (
            "indentation",
            format!("    {}", clean.replace('\n', "\n\t")),
        ),
        ("trailing spaces", clean.replace('\n', "  \n")),
        (
            "no-break spaces",
            clean.replace('\n', " \n").replace(' ', "\u{a0}"),
        ),
        ("zero-width spaces", clean.replace('\n', "\u{200b}\n")),
        ("spaces between cells", spaced),
        ("dots joined by autocorrect", clean.replace("...", "…")),
        ("full-width characters", full_width(clean)),
        ("lower case", clean.to_lowercase()),
        ("one line", clean.replace('\n', " ")),
        (
            "one line, no spaces between rows",
            clean.replace('\n', if clean.contains(' ') { " " } else { "" }),
        ),
        ("code fence", format!("```text\n{clean}```\n")),
        ("tilde fence", format!("~~~\n{clean}~~~\n")),
        ("chat fence", format!("```{}```", clean.trim_end())),
        ("caption", format!("Sample Input 1\n{clean}")),
        ("short captions", format!("Copy\nTry 1\n{clean}Copy\n")),
        (
            "line comments",
            format!("// {}", clean.replace('\n', "\n// ")),
        ),
        ("block comment", format!("/*\n{clean}*/\n")),
        ("tight block comment", format!("/* {} */", clean.trim_end())),
        (
            "starred comment",
            format!("/**\n * {}/", clean.replace('\n', "\n * ").trim_end()),
        ),
        ("six-letter caption", format!("Input:\n{clean}")),
        (
            "captions in Korean and Chinese",
            format!("예제 입력 1\n输入 #1\n{clean}"),
        ),
        (
            "heading and fence",
            format!("# Puyo Puyo, case 2\n\n```\n{clean}```"),
        ),
    ];
    let encoded = [
        (
            "UTF-16LE",
            utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
        ),
        ("UTF-16BE", utf16(clean, u16::to_be_bytes)),
    ];
    texts
        .into_iter()
        .map(|(name, text)| (name, text.into_bytes()))
        .chain(encoded)
        .collect()
}

#[test]
fn every_form_reads_as_the_clean_one() {
    let tsu = format!("......\n{}", BOARD.replace("..BBRG", ".#BBRG"));
    for (args, clean, answer) in [
        ("puyo", BOARD, "3\n"),
        ("puyo --rules tsu", &tsu, "3 1000\n"),
        ("mayan", PUZZLE, SOLUTION),
    ] {
        for (name, bytes) in forms(clean) {
            let expected = |times| Output {
                status: Some(0),
                stdout: answer.repeat(times),
                stderr: String::new(),
            };
            assert_eq!(run(args, &bytes), expected(1), "{args}: {name}");
            if !name.starts_with("UTF-16") {
                assert_eq!(
                    run(args, [&bytes[..], b"\n", clean.as_bytes(), &bytes].concat()),
                    expected(3),
                    "{args}: {name}, among others"
                );
            }
        }
    }
}

#[test]
fn a_sample_may_come_with_its_answer() {
    let board_answers = [
        "예제 출력 1\n3",
        "Output\n3",
        "answer: 3",
        "3",
        "\n3\n\nCopy",
    ];
    let puzzle_answers = [
        "输出 #1\n2 0 1\n1 0 -1",
        "Sample Output\n```\n2 0 1\n1 0 -1\n```",
        "2 0 1\n1 0 -1",
        "Output: 2 0 1 1 0 -1",
        "my output\n-1",
        "-1",
    ];
    for (game, case, pasted, answer) in [
        ("puyo", BOARD, &board_answers[..], "3\n"),
        ("mayan", PUZZLE, &puzzle_answers, SOLUTION),
    ] {
        for pasted in pasted {
            let sample = format!("{case}{pasted}\n");
            assert_eq!(run(game, &sample).ok(), answer, "{sample}");
            assert_eq!(run(game, sample.repeat(2)).ok(), answer.repeat(2));
        }
    }
}

#[test]
fn a_long_ragged_file_gets_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards");
    // Many reads of this file end with a whole board.
    std::fs::write(&file, "......\n".repeat(12 * 100_000 + 1)).unwrap();
    let by_name = finish(&mut command(folder.path(), &["puyo", "boards"]), "");
    assert_eq!((by_name.status, by_name.stdout.as_str()), (Some(2), ""));

    let mut redirected = command(folder.path(), &["puyo"]);
    let output = redirected
        .stdin(std::fs::File::open(file).unwrap())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
}

#[test]
fn a_link_cut_into_two_arguments_gets_no_answer() {
    let output = run("puyo --rules tsu https://www.puyop.com/s/990 990", "");
    assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""));
}
