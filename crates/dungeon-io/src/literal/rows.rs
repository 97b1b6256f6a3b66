//! A grid that was printed a row at a time: a flat list on each line, and no bracket round them all.

use super::{
    grid,
    token::{Token, Tokens},
};
use crate::{
    collector::Collector,
    error::{Result, refuse},
    text::{Text, is_break},
    words,
};

/// Whether `open` starts two such lines. One list alone may be any grid, flattened.
pub fn starts(open: &str, tokens: &Tokens) -> bool {
    // An accountant writes -1200 as `(1,200)`, and Python puts a space after each comma.
    let has_space =
        || tokens.rest().split(['(', ')']).next().is_some_and(|list| list.contains(", "));
    let is_amount = open == "(" && !has_space();
    let mut ahead = tokens.clone();
    !is_amount && skip_row(&mut ahead) && ahead.next().is_some() && skip_row(&mut ahead)
}

/// Moves past the cells of a list and its end, and tells whether that ends the line.
fn skip_row(tokens: &mut Tokens) -> bool {
    let has_cell = matches!(tokens.next(), Some((Token::Number | Token::Quoted, _)));
    let end = tokens.find(|(kind, _)| matches!(kind, Token::Open | Token::Close));
    tokens.skip_comma();
    has_cell && matches!(end, Some((Token::Close, _))) && tokens.ends_line()
}

/// Reads all the text, in which only a title may stand above the `first` row's bracket.
pub fn read(first: &str, collector: &mut Collector) -> Result {
    let text = collector.text;
    let title = text.before(first);
    let may_be_row = title.contains(first) || title.contains([']', '}']) || !words::is_prose(title);
    // The list of `size: [3, 4]` belongs to its label.
    let is_label = !title.trim_end_matches([' ', '\t']).ends_with(is_break);
    if (may_be_row || is_label) && Tokens::new(title).next().is_some() {
        return grid::outside(title);
    }
    let mut tokens = Tokens::new(text.onward(first));
    // The lines from the first row to the second. Any other gap may part two grids.
    let mut spacing = None;
    while let Some((_, open)) = tokens.next() {
        grid::read_cells(open, false, &mut tokens, collector)?;
        tokens.skip_comma();
        let Some((_, next)) = tokens.peek() else { break };
        let gap = tokens.rest().line(next);
        if next != first {
            return grid::outside(text.onward(next));
        } else if *spacing.get_or_insert(gap) != gap {
            return refuse(
                text.onward(next),
                "may start a second grid: remove the gap above it, or give it a file",
            );
        }
    }
    collector.end_grid(first)
}
