//! The wide letters and digits that Japanese and Chinese input methods type, such as `ＲＧ．．．．`.

use super::{Line, has_other_script};

/// The line's text with those made narrow, if it has any and may be part of a case.
///
/// Prose and links stay as they are. A wide character is what ends a link in such prose, and a
/// narrow one would become part of it.
pub(super) fn narrowed(line: &Line<&str>) -> Option<String> {
    let content = line.content();
    if content.is_ascii() || content.contains('/') {
        return None;
    }
    let text: String = line.text().chars().map(narrow).collect();
    (!has_other_script(&text)).then_some(text)
}

fn narrow(symbol: char) -> char {
    /// Unicode has the wide forms in ASCII's order.
    const DISTANCE: u32 = 'Ａ' as u32 - 'A' as u32;
    match symbol {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '．' | '＃' | '＋' | '－' | '，' => {
            char::from((u32::from(symbol) - DISTANCE) as u8)
        }
        _ => symbol,
    }
}
