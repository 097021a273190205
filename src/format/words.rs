//! Splits text into words, numbers and a board's cells, however they were typed: with spaces, commas or quotes between
//! them, or in full-width characters such as `４５＃＠`.

/// The ASCII character that a full-width or typographic one stands for.
#[inline]
pub(super) fn fold(c: char) -> char {
    if c.is_ascii() { c } else { fold_other(c) }
}

#[cold]
fn fold_other(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '。' | '｡' | '·' | '・' => '.',
        '、' => ',',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '×' => 'x',
        '\u{2212}' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Characters of no width, which pasting leaves behind, and the mark with which DOS ends a file.
#[inline]
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\x1a')
}

/// What may stand between cells or numbers on a line.
#[inline]
fn is_separator(c: char) -> bool {
    matches!(fold(c), ' ' | '\t' | '\x0b' | '\x0c' | ',' | ';' | '|' | '"' | '\'')
}

/// Whether a character is passed over within a line: a separator, or one of no width.
#[inline]
pub(super) fn is_blank(c: char) -> bool {
    is_separator(c) || is_invisible(c)
}

/// What may stand between words on any lines.
#[inline]
pub(super) fn is_space(c: char) -> bool {
    c == '\n' || is_blank(c)
}

#[inline]
pub(super) fn is_in_word(c: char) -> bool {
    c != '\n' && !is_separator(c)
}

/// The words in some text, on any lines.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c| !is_in_word(c));
    pieces.map(|piece| piece.trim_start_matches(is_invisible)).filter(|word| !word.is_empty())
}

/// The cells in some text, each with its offset. Word processors turn three dots into one character.
pub(super) fn cell_offsets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut chars, mut ellipsis_at, mut dots_left) = (text.char_indices(), 0, 0);
    std::iter::from_fn(move || {
        while dots_left == 0 {
            match chars.next()? {
                (at, '…') => (ellipsis_at, dots_left) = (at, 3),
                (_, c) if is_blank(c) => {}
                (at, c) => return Some((at, fold(c))),
            }
        }
        dots_left -= 1;
        Some((ellipsis_at, '.'))
    })
}

pub(super) fn cells(text: &str) -> impl Iterator<Item = char> {
    cell_offsets(text).map(|(_, c)| c)
}

/// Whether a character is a cell in `grid` or in `kattis`.
pub(super) fn is_cell(c: char) -> bool {
    matches!(c, '.' | '#' | '@' | 'A' | '0'..='9' | 'a'..='f' | '^' | '>' | 'v' | 'V' | '<')
}

/// Whether some text could be a row, and is not merely a word such as "face".
pub(super) fn is_row(text: &str) -> bool {
    cells(text).all(is_cell) && cells(text).any(|c| !c.is_ascii_lowercase() || c == 'v')
}

/// The offset of a gap in a row that may be an empty cell: one that is doubled, or that not all cells have.
pub(super) fn empty_cell(row: &str) -> Option<usize> {
    let is_hard = |c: char| matches!(fold(c), ',' | ';' | '|' | '\t');
    let (mut end, mut is_spaced) = (None, None);
    for (at, c) in row.char_indices().filter(|&(_, c)| !is_blank(c)) {
        let gap = &row[end.unwrap_or(0)..at];
        let [hard, spaces] = [gap.matches(is_hard).count(), gap.matches(|c| fold(c) == ' ').count()];
        let is_empty_cell = match end {
            None => gap.contains([',', ';']),
            Some(_) => {
                hard > 1
                    || hard == 0 && spaces > 1
                    || *is_spaced.get_or_insert(hard + spaces > 0) != (hard + spaces > 0)
            }
        };
        if is_empty_cell {
            return end.or(Some(0));
        }
        end = Some(at + c.len_utf8());
    }
    None
}

/// A number with its noun, such as `1 row` or `2 rows`.
#[must_use]
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The value of a word of digits, or the largest value if it is larger.
pub(super) fn number(word: &str) -> Option<usize> {
    if let (Some(b'0'..=b'9'), Ok(value)) = (word.bytes().next(), word.parse()) {
        return Some(value);
    }
    let mut digits = cells(word).map(|c| c.to_digit(10));
    let value =
        digits.try_fold(0, |value: usize, digit| Some(value.saturating_mul(10).saturating_add(digit? as usize)));
    value.filter(|_| !word.is_empty())
}
