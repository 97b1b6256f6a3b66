use logos::{Lexer, Logos};

use crate::{
    error::{Result, fault},
    text::{Text, is_break},
    words,
};

/// The tokens that nested literals have in common across languages. Comments, Markdown's fences
/// and the backslash that continues a line are skipped.
#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[\s\u{feff}\u{200b}\x1a]+|\\\s|#[\r\n]|```[a-z]*")]
// A comment, but not a cell such as `#REF!` or `###`.
#[logos(skip(
    r"(//|#[ \t!\[{(-]|#[A-Z]?[a-z]|#+ [A-Za-z])[^\n-\r\u{85}\u{2028}\u{2029}]*",
    allow_greedy = true
))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\**/?")]
pub enum Token {
    #[regex(r"[\[{(]")]
    Open,
    #[regex(r"[\]})]")]
    Close,
    #[token(",")]
    Comma,
    /// What follows a declaration, a label or a key.
    #[regex(r"=|:|:=|：")]
    Is,
    /// Whatever starts as a number does, with all that sticks to it, so that `1-2` is one bad cell.
    /// So is `10 //`, which is a division in Python.
    #[regex(r"[0-9+.…−\p{Pd}][[:word:]+.−\p{Pd}]*( *//)?")]
    /// Also a scalar as numpy prints it, such as `np.int64(-2)`.
    #[regex(r"(np|numpy)\.(u?int|float)[0-9]+\([[:word:]+.-]+\)")]
    Number,
    /// A name or a type, with its dimensions: `vec!`, `int[3][4]`, `[][]int`, `std::vector<int>`.
    #[regex(r"(\[[[:word:].]*\]){0,3}[A-Za-z_]([[:word:].<>']|::|\[[[:word:],]*\])*!?|&")]
    Word,
    #[regex(r#""([^"\\\r\n]|\\.)*"?|'[^'\r\n]*'"#)]
    Quoted,
    /// Any other character, Markdown's `**`, Python's prompt, or an operator: `+=`, or `//` after a call.
    #[regex(r"\*\*|>>>|[-+*/%@^|&<>!=]=|\) *//")]
    Other,
}

/// The names of types, wrappers and methods that leave cells as they are, in lower case.
const INERT: &str = "array arraylist arrayof arrays asarray aslist auto const copy data dataframe \
    dtype float float32 float64 from i32 i64 int int8 int16 int32 int64 intarrayof integer list listof \
    long matrix new np numpy of pd return tensor to toarray tolist torch uint8 uint16 uint32 vec vector";

/// Whether the token is made of [`INERT`] names alone, as `np.array` and `std::vector<int>` are.
pub fn is_inert(token: &str) -> bool {
    let names =
        token.split("std::").flat_map(|part| part.split(|char| ".<>[],!_\"'".contains(char)));
    let mut names = names.filter(|name| !name.chars().all(char::is_numeric)).peekable();
    token == "&" || (names.peek().is_some() && names.all(|name| words::is_in(name, INERT)))
}

/// Tokens with their text.
#[derive(Clone)]
pub struct Tokens<'a>(Lexer<'a, Token>);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(Token::lexer(text))
    }

    /// The text that is still to come.
    pub fn rest(&self) -> &'a str {
        self.0.remainder()
    }

    /// Whether no token follows on this line.
    pub fn ends_line(&self) -> bool {
        self.peek().is_none_or(|(_, next)| self.rest().before(next).contains(is_break))
    }

    pub fn peek(&self) -> Option<(Token, &'a str)> {
        self.clone().next()
    }

    /// The text of the token after so many `others`. It is empty if there is none.
    pub fn ahead(&self, others: usize) -> &'a str {
        self.clone().nth(others).map_or("", |(_, token)| token)
    }

    /// The next token, which must be there since the bracket `open` is yet to be closed.
    #[inline]
    pub fn next_in(&mut self, open: &str) -> Result<(Token, &'a str)> {
        self.next().ok_or_else(|| fault(open, "the file ends inside a bracket that opens here"))
    }

    pub fn skip_comma(&mut self) {
        if self.ahead(0) == "," {
            self.next();
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let token = self.0.next()?.unwrap_or(Token::Other);
        Some((token, self.0.slice()))
    }
}
