//! How text, Markdown and HTML each write the parts of a report. Names in them stay text, and each
//! part ends in a blank line.

use comfy_table::{ContentArrangement, presets};
use itertools::Itertools;

use crate::output::{self, plain};

/// The widest table in text. A long name is wrapped to keep within it.
const WIDTH: u16 = 100;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Markdown,
    Html,
    Csv,
    Json,
}

impl Format {
    pub fn escape(self, text: &str) -> String {
        let escape = |char: char| match self {
            Self::Markdown if "\\`*_[]<>|&~#$".contains(char) => format!("\\{char}"),
            Self::Html if "&<>\"'".contains(char) => format!("&#{};", u32::from(char)),
            _ => char.into(),
        };
        plain(text).chars().map(escape).collect()
    }

    pub fn heading(self, title: &str) -> String {
        let title = self.escape(title);
        match self {
            Self::Markdown => format!("### {title}\n\n"),
            Self::Html => format!("<h3>{title}</h3>\n\n"),
            _ => title + "\n\n",
        }
    }

    /// The sentences get their full stops here. If there are none, nothing is written.
    pub fn sentences(self, sentences: &[impl AsRef<str>]) -> String {
        if sentences.is_empty() {
            return String::new();
        }
        let mut sentences = sentences.iter().map(|text| self.escape(text.as_ref()));
        match self {
            Self::Markdown => sentences.join(".\n\n") + ".\n\n",
            Self::Html => format!("<p>{}.</p>\n\n", sentences.join(".</p>\n<p>")),
            _ => sentences.join(".\n") + ".\n\n",
        }
    }

    /// The first row is the header, and the first column holds names.
    pub fn table(self, mut rows: Vec<Vec<String>>) -> String {
        for cell in rows.iter_mut().flatten() {
            *cell = self.escape(cell);
        }
        let header = rows.remove(0);
        if self == Self::Html {
            // The style sheet colours a verdict by its word.
            let cell = |text| format!("<td data-is=\"{text}\">{text}</td>");
            let body = rows.iter().map(|row| row.iter().map(cell).join("")).join("</tr>\n<tr>");
            let header = header.join("</th><th>");
            return format!("<table>\n<tr><th>{header}</th></tr>\n<tr>{body}</tr>\n</table>\n\n");
        }
        let mut table = output::table(header, rows, 1..usize::MAX);
        if self == Self::Markdown {
            for column in table.load_style(presets::ASCII_MARKDOWN).column_iter_mut() {
                column.set_padding((1, 1));
            }
        } else {
            table.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
        }
        table.trim_fmt() + "\n\n"
    }
}
