//! Plain ASCII in place of packmule's own symbols, for a terminal whose font lacks them.

use ratatui::buffer::Buffer;

/// Each symbol is one column wide, so nothing moves. Letters in people's names stay as they are.
pub fn replace_symbols(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if let Some(plain) = cell.symbol().parse().ok().and_then(stand_in) {
            cell.set_char(plain);
        }
    }
}

fn stand_in(symbol: char) -> Option<char> {
    Some(match symbol {
        '╭' | '╮' | '╰' | '╯' | '▒' | '▣' | '✓' => '+',
        '─' | '–' | '—' | '−' | '·' => '-',
        '│' => '|',
        '█' | '■' | '┃' => '#',
        '░' | '□' => '.',
        '▸' | '›' | '→' | '»' => '>',
        '½' => 'h',
        '◂' | '‹' | '←' => '<',
        '↑' => '^',
        '↓' | '▾' => 'v',
        '●' | '•' => '*',
        '○' => 'o',
        '×' | '✗' => 'x',
        '…' => '~',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => return None,
    })
}
