//! A report's parts, and how text, Markdown and HTML each write them. Names in them stay text.

use std::fmt::Write;

use comfy_table::{ContentArrangement, Table, presets};

use crate::output::{self, plain};

/// The widest table in text. A long name is wrapped to keep within it.
const WIDTH: u16 = 100;

pub enum Block {
    Heading(String),
    /// The first row is the header, and the first column holds names.
    Table(Vec<Vec<String>>),
    /// They get their full stops here.
    Sentences(Vec<String>),
}

impl Block {
    pub fn text(&self) -> String {
        match self {
            Self::Heading(title) => plain(title),
            Self::Table(rows) => {
                let mut table = table(rows, plain);
                table
                    .set_content_arrangement(ContentArrangement::Dynamic)
                    .set_width(WIDTH)
                    .trim_fmt()
            }
            Self::Sentences(sentences) => join(sentences, |sentence| plain(sentence) + ".", "\n"),
        }
    }

    pub fn markdown(&self) -> String {
        let escape = |text: &str| escape(text, "\\`*_[]<>|&~#$", |c| format!("\\{c}"));
        match self {
            Self::Heading(title) => format!("### {}", escape(title)),
            Self::Table(rows) => {
                let mut table = table(rows, escape);
                for column in table.load_style(presets::ASCII_MARKDOWN).column_iter_mut() {
                    column.set_padding((1, 1));
                }
                table.trim_fmt()
            }
            Self::Sentences(sentences) => {
                join(sentences, |sentence| escape(sentence) + ".", "\n\n")
            }
        }
    }

    pub fn html(&self) -> String {
        match self {
            Self::Heading(title) => format!("<h3>{}</h3>", escape_html(title)),
            Self::Table(rows) => {
                let mut table = String::from("<table>\n");
                for (index, row) in rows.iter().enumerate() {
                    let tag = if index == 0 { "th" } else { "td" };
                    // The style sheet colours a verdict by its word.
                    let cell = |text: &str| {
                        format!("<{tag} data-is=\"{0}\">{0}</{tag}>", escape_html(text))
                    };
                    let _ = writeln!(table, "<tr>{}</tr>", join(row, cell, ""));
                }
                table + "</table>"
            }
            Self::Sentences(sentences) => {
                join(sentences, |sentence| format!("<p>{}.</p>", escape_html(sentence)), "\n")
            }
        }
    }
}

pub fn escape_html(text: &str) -> String {
    escape(text, "&<>\"'", |special| format!("&#{};", u32::from(special)))
}

fn escape(text: &str, special: &str, escaped: fn(char) -> String) -> String {
    plain(text).chars().map(|c| if special.contains(c) { escaped(c) } else { c.into() }).collect()
}

fn join(texts: &[String], write: impl Fn(&str) -> String, separator: &str) -> String {
    texts.iter().map(|text| write(text)).collect::<Vec<_>>().join(separator)
}

fn table(rows: &[Vec<String>], escape: impl Fn(&str) -> String) -> Table {
    let cells = |row: &Vec<String>| row.iter().map(|text| escape(text)).collect::<Vec<_>>();
    output::table(cells(&rows[0]), rows[1..].iter().map(cells), 1..usize::MAX)
}
